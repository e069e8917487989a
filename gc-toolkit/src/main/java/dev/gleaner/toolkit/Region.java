package dev.gleaner.toolkit;

import dev.gleaner.api.Memory;
import dev.gleaner.api.ObjectLayout;

/**
 * Contiguous memory of a {@link BumpCollector}, which fills from the bottom and is emptied as a
 * whole. It keeps the pages that it has touched. One thread at a time may change it.
 */
public final class Region {
  private final long start;
  private final long capacity;
  private final boolean poisons;
  private long top;
  private long peakBytes;

  Region(long start, long capacity, boolean poisons) {
    this.start = start;
    this.capacity = capacity;
    this.poisons = poisons;
    top = start;
  }

  public long capacity() {
    return capacity;
  }

  /** Returns the address of the next byte to be taken. */
  public long top() {
    return top;
  }

  public long usedBytes() {
    return top - start;
  }

  /** Tells whether an address lies in the part that is in use. */
  public boolean contains(long address) {
    return address >= start && address < top;
  }

  /**
   * Returns the address of memory that is not zeroed.
   *
   * @throws IllegalStateException if the region has too little left
   */
  public long take(long bytes) {
    if (bytes > capacity - usedBytes()) {
      throw new IllegalStateException("a region of " + capacity + " bytes overflows");
    }
    top += bytes;
    return top - bytes;
  }

  /** Frees everything, and poisons it if the heap is verified. */
  public void clear() {
    if (poisons) {
      Memory.fill(start, usedBytes(), ObjectLayout.POISON);
    }
    peakBytes = committedBytes();
    top = start;
  }

  long committedBytes() {
    return Math.max(peakBytes, usedBytes());
  }
}
