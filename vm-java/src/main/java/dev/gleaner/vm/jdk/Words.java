package dev.gleaner.vm.jdk;

/** Looks at eight bytes of an array at once. */
final class Words {
  static final long LOW_BITS = 0x0101010101010101L;
  static final long HIGH_BITS = LOW_BITS << 7;

  private Words() {}

  /** The caller checks the bounds, as it must for HotSpot's intrinsics. */
  static long at(byte[] bytes, int index) {
    return UnsafePatch.getUnsafe()
        .getLongUnaligned(bytes, UnsafePatch.ARRAY_BYTE_BASE_OFFSET + index);
  }

  static boolean hasZeroByte(long word) {
    return ((word - LOW_BITS) & ~word & HIGH_BITS) != 0;
  }
}
