package dev.gleaner.api;

/**
 * A collector's state for one mutator, and the slow paths behind its {@link Allocation} and {@link
 * WriteBarrier}. Only that mutator's thread calls these methods, and only while it is running.
 *
 * <p>The barriers are no safepoints: they must neither collect nor enter a safe region.
 */
public interface MutatorContext {
  /**
   * Returns the address of this mutator's cursors and limits, as {@link Allocation} lays them out.
   * The binding asks once, and ignores the answer under {@link Allocation.Call}.
   */
  long allocator();

  /**
   * Allocates when the inline path cannot, and refills that path. This is a safepoint. It returns
   * with the mutator running, and no pause may come between finding the memory and returning it.
   * The caller then stores the type id, as an int, and the length.
   *
   * @param bytes the object's size; never more than {@link CollectorConfig#maxBytes}
   * @return a reference to memory that is zero, except perhaps for the collector's byte; or {@link
   *     ObjectLayout#NULL} if there is no room even after a full collection that cleared soft
   *     references, which the runtime then reports in its own way
   */
  int allocate(long bytes);

  /**
   * Collects, and returns when that collection is over. This is a safepoint. A collection promises
   * what it keeps, not that it frees everything dead.
   */
  void collect(CollectionRequest request);

  /**
   * Handles a store that the inline barrier did not filter out, before or after the store as the
   * {@link WriteBarrier} says. Several mutators may get here for one object at once.
   *
   * @param slot the address written, which lies inside {@code object}
   * @param value what is stored: a reference, null or a negative immediate
   */
  default void writeBarrier(int object, long slot, int value) {}

  /**
   * Like {@link #writeBarrier}, for a compare-and-set: called before every attempt, or after one
   * that succeeded.
   */
  default void compareAndSetBarrier(int object, long slot, int value) {
    writeBarrier(object, slot, value);
  }

  /**
   * Like {@link #writeBarrier}, for a copy of {@code count} slots from the address {@code from} to
   * the address {@code to} inside {@code object}. The ranges may overlap.
   */
  default void copyBarrier(int object, long from, long to, int count) {}

  /** Sees every object that a mutator reads out of a weak reference, as concurrent marking must. */
  default void weakLoadBarrier(int referent) {}

  /**
   * Hands buffers and remembered objects over to the collector. It is the last call on this
   * context, and no safepoint.
   */
  void detach();
}
