package dev.gleaner.toolkit;

import java.util.Arrays;

/** A growing list of unboxed longs. */
final class LongList {
  private static final int FIRST_CAPACITY = 64;
  private static final int MAX_IDLE_CAPACITY = 1 << 16;

  private long[] values = new long[FIRST_CAPACITY];
  private int size;

  int size() {
    return size;
  }

  long get(int index) {
    return values[index];
  }

  void add(long value) {
    if (size == values.length) {
      values = Arrays.copyOf(values, 2 * size);
    }
    values[size++] = value;
  }

  long pop() {
    return values[--size];
  }

  /** Empties the list, and lets go of the memory that a burst took. */
  void clear() {
    if (values.length > MAX_IDLE_CAPACITY && size < values.length / 4) {
      values = new long[FIRST_CAPACITY];
    }
    size = 0;
  }
}
