package dev.gleaner.toolkit;

import java.util.Arrays;
import java.util.BitSet;

/**
 * Pages of one size, numbered from one end of the address range. A page is in use, or idle (free
 * but still backed by memory), or absent. Allocation takes the lowest numbers and trimming the
 * highest, so idle pages are reused before absent ones. {@link HeapMemory} guards all this.
 */
final class PagePool {
  /** Runs shorter than this each remember where their last search ended. */
  private static final int HINTED_RUNS = 64;

  final int shift;
  final BitSet used = new BitSet();
  private final BitSet committed = new BitSet();
  private final long origin;
  private final boolean descending;
  private final int[] hints = new int[HINTED_RUNS];
  private int usedPages;
  private int committedPages;

  PagePool(long origin, int shift, boolean descending) {
    this.origin = origin;
    this.shift = shift;
    this.descending = descending;
  }

  /** Returns the lowest address of a run. */
  long address(int first, int pages) {
    return descending ? origin - bytes(first + pages) : origin + bytes(first);
  }

  /** Returns the page that holds an address of the range. */
  int pageAt(long address) {
    return (int) ((descending ? origin - 1 - address : address - origin) >> shift);
  }

  long bytes(int pages) {
    return (long) pages << shift;
  }

  long usedBytes() {
    return bytes(usedPages);
  }

  long committedBytes() {
    return bytes(committedPages);
  }

  /** Returns how far into the range the pool reaches. */
  long extentBytes() {
    return bytes(committed.length());
  }

  /** Returns the first page of the lowest free run. */
  int findFree(int pages) {
    int first = used.nextClearBit(hints[Math.min(pages, HINTED_RUNS - 1)]);
    while (pages > 1) {
      int next = used.nextSetBit(first);
      if (next < 0 || next - first >= pages) {
        break;
      }
      first = used.nextClearBit(next);
    }
    if (pages < HINTED_RUNS) {
      hints[pages] = first;
    }
    return first;
  }

  /** Puts a free run to use, and returns how many of its pages were absent. */
  int take(int first, int pages) {
    int absent = 0;
    for (int page = first; page < first + pages; page++) {
      absent += committed.get(page) ? 0 : 1;
    }
    used.set(first, first + pages);
    committed.set(first, first + pages);
    usedPages += pages;
    committedPages += absent;
    return absent;
  }

  void free(int first, int pages) {
    used.clear(first, first + pages);
    usedPages -= pages;
    Arrays.fill(hints, 0);
  }

  /** Frees every page but those given. */
  void retain(BitSet pages) {
    used.and(pages);
    usedPages = used.cardinality();
    Arrays.fill(hints, 0);
  }

  /** Gives idle pages back to the system, {@code wanted} bytes of them if there are as many. */
  void trim(long wanted) {
    long pages = Math.min(committedPages - usedPages, Math.ceilDiv(wanted, bytes(1)));
    if (pages <= 0) {
      return;
    }
    BitSet idle = (BitSet) committed.clone();
    idle.andNot(used);
    for (int end = idle.length(); pages > 0; end = idle.length()) {
      int count = (int) Math.min(pages, end - 1 - idle.previousClearBit(end - 1));
      Platform.CURRENT.discard(address(end - count, count), bytes(count));
      idle.clear(end - count, end);
      committed.clear(end - count, end);
      committedPages -= count;
      pages -= count;
    }
  }
}
