package dev.gleaner.vm.natives;

import dev.gleaner.api.Memory;
import dev.gleaner.api.ObjectLayout;
import dev.gleaner.compiler.host.Trap;
import dev.gleaner.compiler.ir.Storage;
import dev.gleaner.vm.runtime.JavaThread;
import dev.gleaner.vm.runtime.Vm;
import java.io.IOException;
import java.io.OutputStream;

/** The natives of the standard output and error streams. */
public final class StreamNatives {
  private StreamNatives() {}

  public static void write(JavaThread thread, int stream, int value, boolean append) {
    write(thread, stream, new byte[] {(byte) value});
  }

  public static void writeBytes(
      JavaThread thread, int stream, int array, int offset, int count, boolean append) {
    if (array == ObjectLayout.NULL) {
      throw Trap.nullPointer();
    }
    if (offset < 0 || count < 0 || count > thread.length(array) - offset) {
      throw new Trap("java/lang/IndexOutOfBoundsException", null);
    }
    write(
        thread, stream, Memory.getBytes(thread.address(array) + Storage.ELEMENTS + offset, count));
  }

  private static void write(JavaThread thread, int stream, byte[] bytes) {
    Vm vm = thread.vm;
    int descriptor = thread.read(stream, vm.classes.load("java/io/FileOutputStream").placeOf("fd"));
    int number = thread.read(descriptor, vm.classes.load("java/io/FileDescriptor").placeOf("fd"));
    thread.blocking(
        () -> {
          if (number != 1 && number != 2) {
            throw new IOException("Stream Closed");
          }
          OutputStream out = number == 1 ? vm.options.out() : vm.options.err();
          out.write(bytes);
          out.flush();
          return bytes;
        });
  }
}
