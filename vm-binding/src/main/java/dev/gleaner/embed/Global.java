package dev.gleaner.embed;

import dev.gleaner.api.Memory;

/** A root that any attached thread may read and write, until it is closed. */
public final class Global implements AutoCloseable {
  private final ManagedHeap heap;
  private long slot;

  Global(ManagedHeap heap, long slot) {
    this.heap = heap;
    this.slot = slot;
  }

  /** Returns what it holds, as a value of the calling thread's scope. */
  public synchronized Value get() {
    return heap.thread().root(Memory.getInt(slot()));
  }

  public synchronized void set(Value value) {
    int bits = value.bitsFor(heap.thread());
    Memory.putInt(slot(), bits);
  }

  private long slot() {
    if (slot == 0) {
      throw new IllegalStateException("the global is closed");
    }
    return slot;
  }

  /** Drops the root, on an attached thread. Once it or its heap is closed, this does nothing. */
  @Override
  public synchronized void close() {
    if (slot != 0 && !heap.isGone()) {
      heap.thread().heap.raw.globals().release(slot);
      slot = 0;
    }
  }
}
