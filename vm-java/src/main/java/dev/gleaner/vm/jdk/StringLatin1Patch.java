package dev.gleaner.vm.jdk;

/** HotSpot has vector instructions for these loops. Here they take a word at a time. */
final class StringLatin1Patch {
  private StringLatin1Patch() {}

  @Substitute
  static boolean equals(byte[] one, byte[] other) {
    if (one.length != other.length) {
      return false;
    }
    int i = 0;
    for (; i <= one.length - Long.BYTES; i += Long.BYTES) {
      if (Words.at(one, i) != Words.at(other, i)) {
        return false;
      }
    }
    while (i < one.length && one[i] == other[i]) {
      i++;
    }
    return i == one.length;
  }

  @Substitute
  static int indexOfChar(byte[] text, int wanted, int from, int to) {
    long pattern = Words.LOW_BITS * (wanted & 0xFF);
    int i = from;
    while (i <= to - Long.BYTES && !Words.hasZeroByte(Words.at(text, i) ^ pattern)) {
      i += Long.BYTES;
    }
    while (i < to && text[i] != (byte) wanted) {
      i++;
    }
    return i < to ? i : -1;
  }
}
