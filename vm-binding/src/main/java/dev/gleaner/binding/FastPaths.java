package dev.gleaner.binding;

import static dev.gleaner.api.ObjectLayout.ALIGNMENT;
import static dev.gleaner.api.ObjectLayout.NULL;
import static dev.gleaner.api.ObjectLayout.SLOT_BYTES;

import dev.gleaner.api.Allocation;
import dev.gleaner.api.Collector;
import dev.gleaner.api.Memory;
import dev.gleaner.api.ObjectLayout;
import dev.gleaner.api.WriteBarrier;
import dev.gleaner.api.WriteBarrier.Order;
import java.lang.invoke.VarHandle;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A collector's descriptors, carried out. Compiled code and {@link Mutator} both inline these
 * methods. This is a record because HotSpot trusts a record's fields: held in a constant, it folds
 * to just the instructions of the one allocator and barrier in use.
 *
 * @param maxInlineBytes the largest object that {@link #tryAllocate} may be asked for
 * @param gapBytes see {@link Allocation.Bump}
 * @param cells under size classes, for each size in units of 8 bytes: the class in the low half and
 *     its cell size in the high half
 * @param order when the barrier's slow path runs, or null if it has none
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and a list would box.
public record FastPaths(
    long base,
    int maxInlineBytes,
    int gapBytes,
    long @Nullable [] cells,
    boolean stress,
    WriteBarrier barrier,
    @Nullable Order order) {
  private static final int PAIR_BYTES = 2 * Long.BYTES;

  /** Elsewhere than on x86, another core could see a reference before the header behind it. */
  private static final boolean STORES_REORDER =
      !Set.of("amd64", "x86_64").contains(System.getProperty("os.arch"));

  static FastPaths of(Collector collector, boolean stress) {
    Allocation allocation = collector.allocation();
    WriteBarrier barrier = collector.writeBarrier();
    int maxBytes = allocation instanceof Allocation.Bump bump ? bump.maxBytes() : 0;
    int gapBytes = allocation instanceof Allocation.Bump bump ? bump.gapBytes() : 0;
    long[] cells = null;
    if (allocation instanceof Allocation.SizeClasses classes) {
      List<Integer> sizes = classes.cellBytes();
      maxBytes = sizes.getLast();
      cells = new long[maxBytes / ALIGNMENT + 1];
      for (int units = 0, sizeClass = 0; units < cells.length; units++) {
        sizeClass += units * ALIGNMENT > sizes.get(sizeClass) ? 1 : 0;
        cells[units] = (long) sizes.get(sizeClass) << Integer.SIZE | sizeClass;
      }
    }
    return new FastPaths(
        collector.base(), maxBytes, gapBytes, cells, stress, barrier, orderOf(barrier));
  }

  // A pattern switch would cost every start some milliseconds of bootstrapping.
  private static @Nullable Order orderOf(WriteBarrier barrier) {
    if (barrier instanceof WriteBarrier.HeaderLogBit header) {
      return header.order();
    }
    if (barrier instanceof WriteBarrier.SideLogBit side) {
      return side.order();
    }
    return barrier instanceof WriteBarrier.Call call ? call.order() : null;
  }

  public long address(int ref) {
    return ObjectLayout.address(base, ref);
  }

  /** Returns which cursor and limit serve objects of this size, as an offset. */
  public int pairOffset(int bytes) {
    return cells == null ? 0 : (int) cells[bytes / ALIGNMENT] * PAIR_BYTES;
  }

  /** Returns how far an object of this size moves the cursor. */
  public int cellBytes(int bytes) {
    return cells == null ? bytes + gapBytes : (int) (cells[bytes / ALIGNMENT] >>> Integer.SIZE);
  }

  /** Allocates an object without a safepoint, or returns null if the slow path must. */
  public int tryAllocate(Mutator mutator, int type, int pairOffset, int cellBytes) {
    long object = bump(mutator, pairOffset, cellBytes);
    if (object == 0) {
      return NULL;
    }
    Memory.putInt(object, type);
    return publish(object);
  }

  /** Allocates an object with a tail without a safepoint, or returns null if the slow path must. */
  public int tryAllocateArray(Mutator mutator, int type, long bytes, int length) {
    if (bytes > maxInlineBytes) {
      return NULL;
    }
    long object = bump(mutator, pairOffset((int) bytes), cellBytes((int) bytes));
    if (object == 0) {
      return NULL;
    }
    Memory.putInt(object, type);
    Memory.putInt(object + ObjectLayout.LENGTH_OFFSET, length);
    return publish(object);
  }

  private long bump(Mutator mutator, int pairOffset, int cellBytes) {
    if (stress && (mutator.stressBudget -= cellBytes) < 0) {
      return 0;
    }
    long pair = mutator.allocator + pairOffset;
    long cursor = Memory.getLong(pair);
    long end = cursor + cellBytes;
    if (end > Memory.getLong(pair + Long.BYTES)) {
      return 0;
    }
    Memory.putLong(pair, end);
    return cursor;
  }

  int publish(long object) {
    if (STORES_REORDER) {
      VarHandle.storeStoreFence();
    }
    return ObjectLayout.reference(base, object);
  }

  /** Stores into a slot of {@code object}, given by its address, with the barrier. */
  public void write(Mutator mutator, int object, long slot, int value) {
    if (order == Order.BEFORE && takesSlowPath(object)) {
      mutator.writeBarrier(object, slot, value);
    }
    Memory.putInt(slot, value);
    if (order == Order.AFTER && takesSlowPath(object)) {
      mutator.writeBarrier(object, slot, value);
    }
    dirtyCard(slot);
  }

  /** Compares and sets a slot of {@code object} atomically, and returns what it held. */
  public int compareAndExchange(Mutator mutator, int object, long slot, int expected, int value) {
    if (order == Order.BEFORE && takesSlowPath(object)) {
      mutator.context.compareAndSetBarrier(object, slot, value);
    }
    int witness = Memory.compareAndExchangeInt(slot, expected, value);
    if (witness == expected) {
      if (order == Order.AFTER && takesSlowPath(object)) {
        mutator.context.compareAndSetBarrier(object, slot, value);
      }
      dirtyCard(slot);
    }
    return witness;
  }

  /** Copies slots between addresses, into {@code object}. The ranges may overlap. */
  public void copy(Mutator mutator, int object, long from, long to, int count) {
    if (count == 0) {
      return;
    }
    if (order == Order.BEFORE && takesSlowPath(object)) {
      mutator.context.copyBarrier(object, from, to, count);
    }
    long bytes = (long) count * SLOT_BYTES;
    Memory.copy(from, to, bytes);
    if (order == Order.AFTER && takesSlowPath(object)) {
      mutator.context.copyBarrier(object, from, to, count);
    }
    if (barrier instanceof WriteBarrier.Card card) {
      long first = to >>> card.shift();
      long last = (to + bytes - 1) >>> card.shift();
      Memory.fill(card.table() + first, last - first + 1, card.dirty());
    }
  }

  private boolean takesSlowPath(int object) {
    long address = address(object);
    if (barrier instanceof WriteBarrier.HeaderLogBit header) {
      return (Memory.getByte(address + ObjectLayout.COLLECTOR_BYTE_OFFSET) & header.mask()) != 0;
    }
    if (barrier instanceof WriteBarrier.SideLogBit side) {
      return ((Memory.getByte(side.table() + (address >>> 6)) >> ((address >>> 3) & 7)) & 1) != 0;
    }
    return true;
  }

  private void dirtyCard(long slot) {
    if (barrier instanceof WriteBarrier.Card card) {
      Memory.putByte(card.table() + (slot >>> card.shift()), card.dirty());
    }
  }
}
