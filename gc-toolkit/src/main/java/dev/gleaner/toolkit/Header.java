package dev.gleaner.toolkit;

import static dev.gleaner.api.ObjectLayout.COLLECTOR_BYTE_OFFSET;
import static dev.gleaner.api.ObjectLayout.COLLECTOR_BYTE_SHIFT;

import dev.gleaner.api.Memory;

/**
 * The toolkit's use of the collector's byte.
 *
 * <p>A survivor is marked with the current <em>epoch</em>, and stays so through minor collections.
 * A full collection starts the next epoch, which unmarks everything at once. Epoch zero is that of
 * new objects.
 */
public final class Header {
  static final int EPOCH_MASK = 0x0F;

  /** An old object that is not in the remembered set: a store into it takes the slow path. */
  static final int UNLOGGED = 0x10;

  static final int LARGE = 0x20;

  /** The object was copied, and the low half of its header is the reference to the copy. */
  static final int FORWARDED = 0x40;

  static final int FIRST_EPOCH = 1;

  private Header() {}

  /** Tells whether an object, given by its header, has yet to survive a collection. */
  public static boolean isYoung(long header) {
    return (bits(header) & EPOCH_MASK) == 0;
  }

  /** Skips the epoch that poison would read as. */
  static int nextEpoch(int epoch) {
    return epoch % (EPOCH_MASK - 1) + 1;
  }

  static int bits(long header) {
    return (int) (header >>> COLLECTOR_BYTE_SHIFT);
  }

  static int bitsAt(long object) {
    return Memory.getByte(object + COLLECTOR_BYTE_OFFSET);
  }

  static void setBitsAt(long object, int bits) {
    Memory.putByte(object + COLLECTOR_BYTE_OFFSET, (byte) bits);
  }

  static long withBits(long header, int bits) {
    return (header & ((1L << COLLECTOR_BYTE_SHIFT) - 1)) | (long) bits << COLLECTOR_BYTE_SHIFT;
  }

  static long forwardingTo(int copy) {
    return withBits(copy, FORWARDED);
  }

  /** Returns where the object with this header is now, given that it was at {@code ref}. */
  static int resolve(long header, int ref) {
    return (bits(header) & FORWARDED) != 0 ? (int) header : ref;
  }
}
