package dev.gleaner.toolkit;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A set of references that never takes more than a 64th of the memory that they are spread over.
 */
final class ReferenceBitmap {
  private static final int PAGE_SHIFT = 15;
  private static final int PAGE_WORDS = (1 << PAGE_SHIFT) / Long.SIZE;

  private long[] @Nullable [] pages = new long[0][];
  private final LongList present = new LongList();

  /** Adds a reference, and tells whether it is new. */
  boolean add(int ref) {
    int index = ref >>> PAGE_SHIFT;
    if (index >= pages.length) {
      pages = Arrays.copyOf(pages, 2 * Integer.highestOneBit(index | 1));
    }
    long[] page = pages[index];
    if (page == null) {
      page = new long[PAGE_WORDS];
      pages[index] = page;
      present.add(index);
    }
    int word = ref / Long.SIZE % PAGE_WORDS;
    long before = page[word];
    page[word] = before | 1L << ref;
    return page[word] != before;
  }

  boolean isEmpty() {
    return present.size() == 0;
  }

  /** Removes the references of one page, at least one, and adds them to a list. */
  void pollInto(LongList refs) {
    int index = (int) present.pop();
    long[] page = pages[index];
    pages[index] = null;
    for (int word = 0; page != null && word < PAGE_WORDS; word++) {
      long first = ((long) index << PAGE_SHIFT) + (long) word * Long.SIZE;
      for (long bits = page[word]; bits != 0; bits &= bits - 1) {
        refs.add(first + Long.numberOfTrailingZeros(bits));
      }
    }
  }

  void clear() {
    while (!isEmpty()) {
      pages[(int) present.pop()] = null;
    }
  }
}
