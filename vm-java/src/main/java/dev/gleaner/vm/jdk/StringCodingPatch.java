package dev.gleaner.vm.jdk;

final class StringCodingPatch {
  private StringCodingPatch() {}

  /** Every conversion to or from UTF-8 starts with this, so it takes a word at a time. */
  @Substitute
  static int countPositives(byte[] bytes, int from, int length) {
    int count = 0;
    while (count <= length - Long.BYTES && (Words.at(bytes, from + count) & Words.HIGH_BITS) == 0) {
      count += Long.BYTES;
    }
    while (count < length && bytes[from + count] >= 0) {
      count++;
    }
    return count;
  }
}
