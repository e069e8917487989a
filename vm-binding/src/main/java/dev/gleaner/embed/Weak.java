package dev.gleaner.embed;

import static dev.gleaner.api.ObjectLayout.NULL;

/** A weak reference or an ephemeron, which any attached thread may use until it is closed. */
public final class Weak implements AutoCloseable {
  private final ManagedHeap heap;
  private final boolean readable;
  private int handle;

  Weak(ManagedHeap heap, int handle, boolean readable) {
    this.heap = heap;
    this.handle = handle;
    this.readable = readable;
  }

  /** Returns the object or key, or null once it is given up. A phantom always gives null. */
  public synchronized Value get() {
    HeapThread thread = heap.thread();
    int entry = handle();
    return readable
        ? thread.root(heap.raw.weakTable().referent(thread.mutator, entry))
        : Value.NULL;
  }

  /** Returns an ephemeron's value, or null once its key is given up. */
  public synchronized Value value() {
    HeapThread thread = heap.thread();
    return thread.root(heap.raw.weakTable().value(thread.mutator, handle()));
  }

  /** Tells whether the object is given up, without keeping it alive. */
  public synchronized boolean isCleared() {
    return heap.thread().heap.raw.weakTable().refersTo(handle(), NULL);
  }

  private int handle() {
    if (handle == 0) {
      throw new IllegalStateException("the weak reference is closed");
    }
    return handle;
  }

  /** Frees the entry, on an attached thread. Once it or its heap is closed, this does nothing. */
  @Override
  public synchronized void close() {
    if (handle != 0 && !heap.isGone()) {
      heap.thread().heap.raw.weakTable().release(handle);
      handle = 0;
    }
  }
}
