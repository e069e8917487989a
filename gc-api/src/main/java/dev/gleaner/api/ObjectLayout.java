package dev.gleaner.api;

/**
 * The shape of references and objects, the same for every collector.
 *
 * <p>A reference is a positive int, and its object starts at {@code base + (ref << 3)}. Zero is
 * null. A negative value in a slot is the runtime's own, and collectors skip it. Objects are
 * 8-aligned, 16 bytes at least, and never change size. Each starts with a little-endian header:
 *
 * <pre>
 * bits  0-21  type id
 * bits 22-23  lock state, the runtime's
 * bits 24-54  identity hash, or zero while there is none
 * bits 56-63  the collector's byte
 * </pre>
 *
 * <p>Running mutators change the hash and the lock state by compare-and-set, so outside a pause a
 * collector changes its byte by a byte store or a compare-and-set. During a pause it may overwrite
 * the whole header of an object that it has copied.
 */
public final class ObjectLayout {
  public static final int NULL = 0;
  public static final int REFERENCE_SHIFT = 3;
  public static final int SLOT_BYTES = 4;
  public static final int ALIGNMENT = 1 << REFERENCE_SHIFT;
  public static final int HEADER_BYTES = 8;
  public static final int MIN_OBJECT_BYTES = 16;

  /** How far above the base references reach: 16 GiB. */
  public static final long ADDRESSABLE_BYTES = 1L << (31 + REFERENCE_SHIFT);

  public static final int TYPE_MASK = (1 << 22) - 1;
  public static final int LOCK_SHIFT = 22;
  public static final int LOCK_MASK = 3 << LOCK_SHIFT;
  public static final int HASH_SHIFT = 24;
  public static final int COLLECTOR_BYTE_OFFSET = 7;
  public static final int COLLECTOR_BYTE_SHIFT = 8 * COLLECTOR_BYTE_OFFSET;

  /** Where an object with a tail keeps its number of elements, as an int. */
  public static final int LENGTH_OFFSET = 8;

  /** What freed memory is filled with under {@link CollectorConfig#verify}. It is no valid type. */
  public static final byte POISON = (byte) 0xFF;

  private ObjectLayout() {}

  public static long address(long base, int ref) {
    return base + ((long) ref << REFERENCE_SHIFT);
  }

  public static int reference(long base, long address) {
    return (int) ((address - base) >>> REFERENCE_SHIFT);
  }

  public static int typeAt(long address) {
    return Memory.getInt(address) & TYPE_MASK;
  }

  public static int lengthAt(long address) {
    return Memory.getInt(address + LENGTH_OFFSET);
  }

  /** Returns the size of an object whose header, fields and elements take {@code bytes}. */
  public static long objectBytes(long bytes) {
    return Math.max(MIN_OBJECT_BYTES, (bytes + ALIGNMENT - 1) & -ALIGNMENT);
  }
}
