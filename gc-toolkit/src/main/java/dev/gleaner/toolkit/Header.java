package dev.gleaner.toolkit;

import static dev.gleaner.api.ObjectLayout.COLLECTOR_BYTE_OFFSET;

import dev.gleaner.api.Memory;

/** The toolkit's use of the collector's byte, which is zero in a new small object. */
final class Header {
  /** Has survived a collection. This is also the mark of a large object. */
  static final int OLD = 0x01;

  /** An old object that is not in the remembered set: a store into it takes the slow path. */
  static final int UNLOGGED = 0x10;

  static final int LARGE = 0x20;

  /** The byte of a small object that was just traced. */
  static final int SURVIVOR = OLD | UNLOGGED;

  private Header() {}

  static int bitsAt(long object) {
    return Memory.getByte(object + COLLECTOR_BYTE_OFFSET);
  }

  static void setBitsAt(long object, int bits) {
    Memory.putByte(object + COLLECTOR_BYTE_OFFSET, (byte) bits);
  }

  /** Marks a large object, and tells whether this call was the one that did. */
  static boolean markLarge(long object) {
    return bitsAt(object) == LARGE
        && Memory.compareAndSetByte(
            object + COLLECTOR_BYTE_OFFSET, (byte) LARGE, (byte) (LARGE | SURVIVOR));
  }
}
