package dev.gleaner.api;

import static dev.gleaner.api.ObjectLayout.HEADER_BYTES;
import static dev.gleaner.api.ObjectLayout.LENGTH_OFFSET;
import static dev.gleaner.api.ObjectLayout.SLOT_BYTES;

import java.util.Arrays;
import java.util.function.LongConsumer;

/**
 * Each type's size and reference slots, in raw memory, so that Java and native collectors scan
 * objects without calling back. The runtime defines types; collectors only read. The table never
 * moves, and an entry never changes once it is defined. Entry {@code id} is the 16 bytes at {@code
 * address() + 16 * id}:
 *
 * <pre>
 * 0  int   fixed bytes: the object's size or, with a tail, the offset of its first element
 * 4  byte  bytes an element, or zero without a tail
 * 5  byte  flags: REFERENCE_TAIL, SLOT_LIST
 * 8  long  slots of the fixed part: bit i set for a slot at offset 4 * i or, under SLOT_LIST,
 *          the address of an int count followed by that many int offsets
 * </pre>
 */
public final class TypeTable implements AutoCloseable {
  public static final int REFERENCE_TAIL = 1;
  public static final int SLOT_LIST = 2;

  /**
   * Zero is left out so that zeroed memory has no type, and the last id so that poison has none.
   */
  public static final int MAX_TYPES = ObjectLayout.TYPE_MASK - 1;

  private static final int ENTRY_BYTES = 16;
  private static final int ELEMENT_BYTES = 4;
  private static final int FLAGS = 5;
  private static final int SLOTS = 8;

  // Only the pages that entries touch become resident.
  private final long address = Memory.allocate((MAX_TYPES + 1L) * ENTRY_BYTES);
  private volatile int count;

  /** Makes a table with no types. Entry zero is zeroed, so zeroed memory has no slots. */
  public TypeTable() {
    Memory.fill(address, ENTRY_BYTES, (byte) 0);
  }

  /**
   * Defines a type and returns its id. Any thread may call this at any time.
   *
   * @param fixedBytes the size of header and fields; with a tail it includes the length, and is the
   *     offset of the first element
   * @param slotOffsets the offsets of the references in the fixed part
   * @throws IllegalArgumentException if the parts overlap or are misaligned
   * @throws IllegalStateException past {@link #MAX_TYPES}
   */
  public synchronized int define(int fixedBytes, Tail tail, int... slotOffsets) {
    int[] slots = slotOffsets.clone();
    Arrays.sort(slots);
    checkLayout(fixedBytes, tail, slots);
    int type = count + 1;
    if (type > MAX_TYPES) {
      throw new IllegalStateException("a heap has at most " + MAX_TYPES + " types");
    }
    boolean listed = slots.length > 0 && slots[slots.length - 1] >= Long.SIZE * SLOT_BYTES;
    int flags = (tail == Tail.REFERENCES ? REFERENCE_TAIL : 0) | (listed ? SLOT_LIST : 0);
    long entry = entry(type);
    Memory.putInt(
        entry, tail == Tail.NONE ? (int) ObjectLayout.objectBytes(fixedBytes) : fixedBytes);
    Memory.putByte(entry + ELEMENT_BYTES, (byte) tail.elementBytes());
    Memory.putByte(entry + FLAGS, (byte) flags);
    Memory.putLong(entry + SLOTS, listed ? slotList(slots) : slotBitmap(slots));
    count = type;
    return type;
  }

  private static void checkLayout(int fixedBytes, Tail tail, int[] sortedSlots) {
    int free = tail == Tail.NONE ? HEADER_BYTES : LENGTH_OFFSET + Integer.BYTES;
    if (fixedBytes < free || fixedBytes > 1 << 30) {
      throw new IllegalArgumentException(
          "a fixed part takes from " + free + " bytes to 1 GiB, not " + fixedBytes);
    }
    if (tail != Tail.NONE && fixedBytes % tail.elementBytes() != 0) {
      throw new IllegalArgumentException("a tail of " + tail + " cannot start at " + fixedBytes);
    }
    for (int offset : sortedSlots) {
      if (offset < free || offset % SLOT_BYTES != 0 || offset > fixedBytes - SLOT_BYTES) {
        throw new IllegalArgumentException("no free, aligned slot at offset " + offset);
      }
      free = offset + SLOT_BYTES;
    }
  }

  private static long slotBitmap(int[] slots) {
    long bitmap = 0;
    for (int offset : slots) {
      bitmap |= 1L << (offset / SLOT_BYTES);
    }
    return bitmap;
  }

  private static long slotList(int[] slots) {
    long list = Memory.allocate((slots.length + 1L) * Integer.BYTES);
    Memory.putInt(list, slots.length);
    for (int i = 0; i < slots.length; i++) {
      Memory.putInt(list + (i + 1L) * Integer.BYTES, slots[i]);
    }
    return list;
  }

  public long address() {
    return address;
  }

  public boolean isDefined(int type) {
    return type > 0 && type <= count;
  }

  private long entry(int type) {
    return address + (long) type * ENTRY_BYTES;
  }

  public int fixedBytes(int type) {
    return Memory.getInt(entry(type));
  }

  public int elementBytes(int type) {
    return Memory.getByte(entry(type) + ELEMENT_BYTES);
  }

  public int flags(int type) {
    return Memory.getByte(entry(type) + FLAGS);
  }

  /** Returns the bitmap or, under {@link #SLOT_LIST}, the list's address. */
  public long slots(int type) {
    return Memory.getLong(entry(type) + SLOTS);
  }

  /** Returns the size of an instance whose tail, if it has one, holds {@code length} elements. */
  public long sizeOf(int type, int length) {
    return ObjectLayout.objectBytes(fixedBytes(type) + (long) length * elementBytes(type));
  }

  /** Returns the size of the object at {@code object}, an address. */
  public long sizeAt(long object) {
    return sizeOf(ObjectLayout.typeAt(object), ObjectLayout.lengthAt(object));
  }

  /**
   * Passes the address of each slot of the object at {@code object}, in rising order. A tracing
   * loop does better to read the entry itself.
   */
  public void forEachSlot(long object, LongConsumer action) {
    int type = ObjectLayout.typeAt(object);
    long slots = slots(type);
    if ((flags(type) & SLOT_LIST) != 0) {
      for (long i = 1, n = Memory.getInt(slots); i <= n; i++) {
        action.accept(object + Memory.getInt(slots + i * Integer.BYTES));
      }
    } else {
      for (; slots != 0; slots &= slots - 1) {
        action.accept(object + (long) Long.numberOfTrailingZeros(slots) * SLOT_BYTES);
      }
    }
    if ((flags(type) & REFERENCE_TAIL) != 0) {
      long first = object + fixedBytes(type);
      for (long i = 0, n = ObjectLayout.lengthAt(object); i < n; i++) {
        action.accept(first + i * SLOT_BYTES);
      }
    }
  }

  /** Frees the table. The runtime calls this once, after it has closed the collector. */
  @Override
  public synchronized void close() {
    for (int type = 1; type <= count; type++) {
      if ((flags(type) & SLOT_LIST) != 0) {
        Memory.free(slots(type));
      }
    }
    count = 0;
    Memory.free(address);
  }
}
