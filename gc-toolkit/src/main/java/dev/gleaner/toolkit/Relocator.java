package dev.gleaner.toolkit;

import static dev.gleaner.api.ObjectLayout.SLOT_BYTES;

import dev.gleaner.api.Memory;
import dev.gleaner.api.ObjectLayout;
import dev.gleaner.api.RootVisitor;
import dev.gleaner.api.TypeTable;

/** Forwards slots and moves objects, once all have their places. Threads may share one. */
final class Relocator extends SlotScanner implements RootVisitor {
  /** Past this size, a bulk copy repays its call. */
  private static final int MAX_WORDWISE_BYTES = 64;

  private static final long LOW_BITS = 0x7F7F_7F7F_7F7F_7F7FL;

  private final Forwarding forwarding;

  @SuppressWarnings("UnusedVariable")
  private int fetched;

  Relocator(long base, TypeTable types, Forwarding forwarding) {
    super(base, types);
    this.forwarding = forwarding;
  }

  @Override
  void scanField(long slot) {
    int ref = Memory.getInt(slot);
    if (ref > 0) {
      int forwarded = forwarding.forward(ref);
      if (forwarded != ref) {
        Memory.putInt(slot, forwarded);
      }
    }
  }

  @Override
  void scanSlots(long first, int count) {
    for (long slot = first, end = first + (long) count * SLOT_BYTES;
        slot != end;
        slot += SLOT_BYTES) {
      scanField(slot);
    }
  }

  @Override
  public void visit(long first, int count) {
    scanSlots(first, count);
  }

  /** Forwards the slots of some {@link Revisits}. */
  void revisit(LongList items, int from, int to) {
    // As in tracing, loading everything first overlaps the cache misses.
    int sum = 0;
    for (int i = from; i < to; i++) {
      sum += Memory.getInt(addressOf(items.get(i)));
    }
    for (int i = from; i < to; i++) {
      long item = items.get(i);
      if (item < 0) {
        scanSlots(addressOf(item), Stretch.count(item));
      } else {
        scan(addressOf(item), ObjectLayout.typeAt(addressOf(item)));
      }
    }
    keep(sum);
  }

  private long addressOf(long item) {
    return item < 0 ? Stretch.first(base, item) : ObjectLayout.address(base, (int) item);
  }

  /** Loads each cache line that holds movable survivors, so that the misses overlap. */
  private void fetch(long start, long end) {
    int sum = 0;
    for (long chunk = start; chunk < end; chunk += WordBitmap.CHUNK_BYTES) {
      long bits = forwarding.movable.chunk(chunk);
      // A byte of the bitmap stands for a cache line. This leaves one bit of each that has any.
      for (bits = (bits | ((bits & LOW_BITS) + LOW_BITS)) & ~LOW_BITS;
          bits != 0;
          bits &= bits - 1) {
        sum +=
            Memory.getInt(chunk + (long) Long.numberOfTrailingZeros(bits) * ObjectLayout.ALIGNMENT);
      }
    }
    keep(sum);
  }

  /** Keeps the compiler from dropping loads, without a store for threads to fight over. */
  private void keep(int sum) {
    if (sum == Integer.MIN_VALUE) {
      fetched = sum;
    }
  }

  /** Forwards and moves the movable survivors of a block, and returns how many bytes moved. */
  int relocate(long start, long end) {
    fetch(start, end);
    int moved = 0;
    for (long object = forwarding.movable.nextSet(start, end); object < end; ) {
      int type = ObjectLayout.typeAt(object);
      int bytes = (int) types.sizeOf(type, ObjectLayout.lengthAt(object));
      moved += relocateObject(object, type, bytes) ? bytes : 0;
      object = forwarding.movable.nextSet(object + bytes, end);
    }
    return moved;
  }

  private boolean relocateObject(long object, int type, int bytes) {
    scan(object, type);
    long home =
        ObjectLayout.address(base, forwarding.forward(ObjectLayout.reference(base, object)));
    if (home != object) {
      copy(object, home, bytes);
    }
    return home != object;
  }

  /** Where the ranges overlap, the object slides down. */
  private static void copy(long from, long to, int bytes) {
    if (bytes > MAX_WORDWISE_BYTES) {
      Memory.copy(from, to, bytes);
      return;
    }
    for (int offset = 0; offset != bytes; offset += Long.BYTES) {
      Memory.putLong(to + offset, Memory.getLong(from + offset));
    }
  }
}
