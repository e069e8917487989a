package dev.gleaner.vm.natives;

import static dev.gleaner.api.ObjectLayout.NULL;

import dev.gleaner.api.Memory;
import dev.gleaner.compiler.host.Trap;
import dev.gleaner.compiler.ir.Storage;
import dev.gleaner.vm.classes.GuestClass;
import dev.gleaner.vm.runtime.JavaThread;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Objects;

/**
 * Reading, writing and closing for {@code FileInputStream}, {@code FileOutputStream} and {@code
 * RandomAccessFile}. Descriptors 0 to 2 stand for the streams in the VM's options.
 */
public final class StreamNatives {
  private static final int IN = 0;
  private static final int OUT = 1;
  private static final int ERR = 2;
  private static final int CLOSED = -1;

  /**
   * What a pipe holds. A read of standard input that has to wait needs no larger buffer on the
   * host.
   */
  private static final int PIPE_BYTES = 64 << 10;

  private StreamNatives() {}

  public static int read0(JavaThread thread, int stream) {
    InputStream in = input(thread, stream);
    return thread.blocking(() -> in.read());
  }

  public static int readBytes(JavaThread thread, int stream, int array, int offset, int count) {
    checkRange(thread, array, offset, count);
    if (count == 0) {
      return 0;
    }
    InputStream in = input(thread, stream);
    long root = thread.push(array);
    boolean capped = count > PIPE_BYTES && in == thread.vm.options.in();
    byte[] bytes =
        new byte[capped ? Math.clamp(available0(thread, stream), PIPE_BYTES, count) : count];
    int read = thread.blocking(() -> in.read(bytes));
    if (read > 0) {
      Memory.putBytes(thread.address(Memory.getInt(root)) + Storage.ELEMENTS + offset, bytes, read);
    }
    return read;
  }

  public static int readBytes0(JavaThread thread, int file, int array, int offset, int count) {
    return readBytes(thread, file, array, offset, count);
  }

  public static int available0(JavaThread thread, int stream) {
    InputStream in = input(thread, stream);
    return thread.blocking(() -> in.available());
  }

  public static void write(JavaThread thread, int stream, int value, boolean append) {
    write0(thread, stream, value);
  }

  public static void write0(JavaThread thread, int file, int value) {
    write(thread, file, new byte[] {(byte) value});
  }

  public static void writeBytes(
      JavaThread thread, int stream, int array, int offset, int count, boolean append) {
    writeBytes0(thread, stream, array, offset, count);
  }

  public static void writeBytes0(JavaThread thread, int file, int array, int offset, int count) {
    checkRange(thread, array, offset, count);
    write(thread, file, Memory.getBytes(thread.address(array) + Storage.ELEMENTS + offset, count));
  }

  /** The standard descriptors stay open for the host, which still has its reports to write. */
  public static void close0(JavaThread thread, int descriptor) {
    long address = addressOfNumber(thread, descriptor);
    int number = Memory.getInt(address);
    Memory.putInt(address, CLOSED);
    if (number > ERR) {
      thread.blocking(
          () -> {
            new FileInputStream(HostCopy.descriptor(number)).close();
            return number;
          });
    }
  }

  private static void write(JavaThread thread, int stream, byte[] bytes) {
    int number = numberOf(thread, stream);
    OutputStream out =
        switch (number) {
          case OUT -> thread.vm.options.out();
          case ERR -> thread.vm.options.err();
          default -> new FileOutputStream(HostCopy.descriptor(number));
        };
    thread.blocking(
        () -> {
          out.write(bytes);
          out.flush();
          return bytes;
        });
  }

  private static InputStream input(JavaThread thread, int stream) {
    int number = numberOf(thread, stream);
    return number == IN ? thread.vm.options.in() : new FileInputStream(HostCopy.descriptor(number));
  }

  /** Also roots the stream for this call, since a cleaner closes the file of a dead one. */
  private static int numberOf(JavaThread thread, int stream) {
    thread.push(stream);
    GuestClass type = thread.vm.classOf(stream);
    while (type.module() == null || type.declaredField("fd") == null) {
      type = Objects.requireNonNull(type.superclass);
    }
    return Memory.getInt(addressOfNumber(thread, thread.read(stream, type.placeOf("fd"))));
  }

  private static long addressOfNumber(JavaThread thread, int descriptor) {
    return thread.address(descriptor) + thread.vm.classOf(descriptor).placeOf("fd");
  }

  private static void checkRange(JavaThread thread, int array, int offset, int count) {
    if (array == NULL) {
      throw Trap.nullPointer();
    }
    if (offset < 0 || count < 0 || count > thread.length(array) - offset) {
      throw new Trap("java/lang/IndexOutOfBoundsException", null);
    }
  }
}
