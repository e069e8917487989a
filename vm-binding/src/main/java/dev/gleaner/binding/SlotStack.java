package dev.gleaner.binding;

import static dev.gleaner.api.ObjectLayout.SLOT_BYTES;

import dev.gleaner.api.Memory;
import dev.gleaner.api.RootVisitor;

/** A growing stack of slots in raw memory, fit to be reported as roots. Not thread-safe. */
public final class SlotStack implements RootSource, AutoCloseable {
  private int capacity = 16;
  private long slots = Memory.allocate((long) capacity * SLOT_BYTES);
  private int size;

  public int size() {
    return size;
  }

  public int get(int index) {
    return Memory.getInt(slot(index));
  }

  public void set(int index, int ref) {
    Memory.putInt(slot(index), ref);
  }

  public void push(int ref) {
    if (size == capacity) {
      capacity = Math.multiplyExact(capacity, 2);
      slots = Memory.reallocate(slots, (long) capacity * SLOT_BYTES);
    }
    Memory.putInt(slot(size++), ref);
  }

  /** Returns the highest index that holds {@code ref}, or -1. */
  public int lastIndexOf(int ref) {
    int index = size - 1;
    while (index >= 0 && get(index) != ref) {
      index--;
    }
    return index;
  }

  /** Removes {@code count} slots from {@code index} on, and closes the gap. */
  public void remove(int index, int count) {
    size -= count;
    if (index < size) {
      Memory.copy(slot(index + count), slot(index), (long) (size - index) * SLOT_BYTES);
    }
  }

  private long slot(int index) {
    return slots + (long) index * SLOT_BYTES;
  }

  @Override
  public void scan(RootVisitor visitor) {
    scanFrom(0, visitor);
  }

  void scanFrom(int index, RootVisitor visitor) {
    visitor.visit(slot(index), size - index);
  }

  @Override
  public void close() {
    Memory.free(slots);
  }
}
