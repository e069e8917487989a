package dev.gleaner.binding;

import org.jspecify.annotations.Nullable;

/** A set of references, as a bitmap with pages only where the heap is. */
final class ReferenceSet {
  private static final int PAGE_SHIFT = 19;

  private final long[] @Nullable [] pages = new long[1 << (31 - PAGE_SHIFT)][];

  /** Adds a reference, and tells whether it is new. */
  boolean add(int ref) {
    long[] page = pages[ref >>> PAGE_SHIFT];
    if (page == null) {
      page = new long[(1 << PAGE_SHIFT) / Long.SIZE];
      pages[ref >>> PAGE_SHIFT] = page;
    }
    int word = wordOf(ref);
    long before = page[word];
    page[word] = before | (1L << ref);
    return page[word] != before;
  }

  boolean contains(int ref) {
    long[] page = pages[ref >>> PAGE_SHIFT];
    return page != null && (page[wordOf(ref)] & (1L << ref)) != 0;
  }

  private static int wordOf(int ref) {
    return (ref & ((1 << PAGE_SHIFT) - 1)) / Long.SIZE;
  }
}
