package dev.gleaner.toolkit;

import static dev.gleaner.api.ObjectLayout.SLOT_BYTES;

/**
 * Consecutive slots of the heap, packed into a negative long so that they can wait among
 * references: the count lies below the sign, and the first slot's index in the low half.
 */
final class Stretch {
  private Stretch() {}

  static long of(long base, long first, int count) {
    return Long.MIN_VALUE | (long) count << Integer.SIZE | (first - base) / SLOT_BYTES;
  }

  static long first(long base, long stretch) {
    return base + Integer.toUnsignedLong((int) stretch) * SLOT_BYTES;
  }

  static int count(long stretch) {
    return (int) (stretch >>> Integer.SIZE) & Integer.MAX_VALUE;
  }
}
