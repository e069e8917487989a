package dev.gleaner.mmtk;

import dev.gleaner.api.Memory;
import dev.gleaner.api.RootVisitor;

/** What a step of a pause hands to Rust in one go: a count, then that many words. */
final class Answer implements RootVisitor {
  private long capacity = 256;
  private long address = Memory.allocate(capacity * Long.BYTES);
  private long count;

  void add(long word) {
    if (++count == capacity) {
      capacity *= 2;
      address = Memory.reallocate(address, capacity * Long.BYTES);
    }
    Memory.putLong(address + count * Long.BYTES, word);
  }

  @Override
  public void visit(long first, int slots) {
    add(first);
    add(slots);
  }

  boolean isEmpty() {
    return count == 0;
  }

  /** Returns the address of the answer, which holds until the next one begins. */
  long finish() {
    Memory.putLong(address, count);
    count = 0;
    return address;
  }
}
