package dev.gleaner.vm.natives;

import dev.gleaner.binding.Mutator;
import dev.gleaner.compiler.ir.Storage;
import dev.gleaner.vm.runtime.JavaThread;

/**
 * The natives of {@code java.util.zip} that work on parts of arrays. Callers pass the same large
 * array again and again, so these give zlib addresses instead of copies.
 */
public final class ZipNatives {
  private ZipNatives() {}

  public static long inflateBytesBytes(
      JavaThread thread,
      int inflater,
      long stream,
      int in,
      int from,
      int inCount,
      int out,
      int to,
      int outCount) {
    return Forwarding.callCritical(
        thread,
        "java/util/zip/Inflater",
        "inflateBufferBuffer",
        inflater,
        stream,
        address(thread, in, from),
        inCount,
        address(thread, out, to),
        outCount);
  }

  public static long deflateBytesBytes(
      JavaThread thread,
      int deflater,
      long stream,
      int in,
      int from,
      int inCount,
      int out,
      int to,
      int outCount,
      int flush,
      int settings) {
    return Forwarding.callCritical(
        thread,
        "java/util/zip/Deflater",
        "deflateBufferBuffer",
        deflater,
        stream,
        address(thread, in, from),
        inCount,
        address(thread, out, to),
        outCount,
        flush,
        settings);
  }

  public static int updateBytes0(JavaThread thread, int sum, int array, int from, int count) {
    return (int)
        Forwarding.callCritical(
            thread,
            "java/util/zip/CRC32",
            "updateByteBuffer0",
            sum,
            address(thread, array, 0),
            from,
            count);
  }

  public static int updateBytes(JavaThread thread, int sum, int array, int from, int count) {
    return (int)
        Forwarding.callCritical(
            thread,
            "java/util/zip/Adler32",
            "updateByteBuffer",
            sum,
            address(thread, array, 0),
            from,
            count);
  }

  private static long address(Mutator mutator, int array, int index) {
    return mutator.address(array) + Storage.ELEMENTS + index;
  }
}
