package dev.gleaner.embed;

import dev.gleaner.binding.SlotStack;
import java.util.Objects;

/**
 * A runtime's own stack of roots, such as an interpreter's operands or a coroutine's frames. It
 * belongs to no scope or thread, and its objects may move. {@link
 * dev.gleaner.binding.Heap#addRoots} is the raw hook beneath it.
 */
public final class ValueStack implements AutoCloseable {
  private final ManagedHeap heap;
  private final SlotStack slots = new SlotStack();
  private boolean closed;

  ValueStack(ManagedHeap heap) {
    this.heap = heap;
    heap.raw.addRoots(slots);
    heap.adopt(this);
  }

  private HeapThread user() {
    HeapThread thread = heap.thread();
    if (closed) {
      throw new IllegalStateException("the stack is closed");
    }
    return thread;
  }

  public synchronized int size() {
    return slots.size();
  }

  public synchronized void push(Value value) {
    slots.push(value.bitsFor(user()));
  }

  public synchronized Value pop() {
    Value last = get(slots.size() - 1);
    slots.remove(slots.size() - 1, 1);
    return last;
  }

  /** Returns the value at an index from the bottom, as one of the calling thread's scope. */
  public synchronized Value get(int index) {
    return user().root(slots.get(Objects.checkIndex(index, slots.size())));
  }

  public synchronized void set(int index, Value value) {
    slots.set(Objects.checkIndex(index, slots.size()), value.bitsFor(user()));
  }

  /** Drops all but the lowest {@code size} values. */
  public synchronized void truncate(int size) {
    user();
    slots.remove(size, slots.size() - Objects.checkIndex(size, slots.size() + 1));
  }

  /** Frees the stack, on an attached thread. Once it or its heap is closed, this does nothing. */
  @Override
  public synchronized void close() {
    if (!closed && !heap.isGone()) {
      user().heap.raw.removeRoots(slots);
      heap.forget(this);
      free();
    }
  }

  synchronized void free() {
    if (!closed) {
      closed = true;
      slots.close();
    }
  }
}
