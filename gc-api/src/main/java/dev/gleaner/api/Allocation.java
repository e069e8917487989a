package dev.gleaner.api;

import java.util.List;

/**
 * The inline allocation path, as data.
 *
 * <p>{@link Bump} and {@link SizeClasses} work on pairs of 64-bit addresses at {@link
 * MutatorContext#allocator}: a cursor, then a limit. If {@code cursor + size <= limit}, the object
 * is at the cursor, which advances; otherwise the runtime calls {@link MutatorContext#allocate}.
 * The memory between cursor and limit must be zero. The pairs are used in place, so a collector
 * retires a buffer in a pause by setting both words to zero.
 */
public sealed interface Allocation {
  /**
   * One pair, for all objects of up to {@code maxBytes}.
   *
   * @param gapBytes how much further than its size each object moves the cursor, for a collector
   *     that keeps words of its own between objects; a multiple of 8
   */
  record Bump(int maxBytes, int gapBytes) implements Allocation {
    public Bump(int maxBytes) {
      this(maxBytes, 0);
    }
  }

  /**
   * One pair for each size class, in order. An object takes a whole cell of the first class that it
   * fits, and a pair spans a run of free cells. Larger objects always take the slow path.
   *
   * @param cellBytes rising multiples of 8
   */
  record SizeClasses(List<Integer> cellBytes) implements Allocation {
    public SizeClasses {
      cellBytes = List.copyOf(cellBytes);
    }
  }

  /** No inline path: every object comes from {@link MutatorContext#allocate}. */
  record Call() implements Allocation {}
}
