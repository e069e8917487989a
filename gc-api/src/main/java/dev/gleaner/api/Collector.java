package dev.gleaner.api;

/**
 * One heap: its address range and the policy that reclaims it. An exception from any method of a
 * collector or its {@link MutatorContext}s is a fault, and ends all use of the heap.
 */
public interface Collector extends AutoCloseable {
  /**
   * Returns the address that references are relative to. It never changes, and no object starts
   * there. Compiled code is fastest when it is zero.
   */
  long base();

  /** Describes the inline allocation path. The binding asks once, before any mutator attaches. */
  Allocation allocation();

  /** Describes the inline write barrier. The binding asks once, before any mutator attaches. */
  WriteBarrier writeBarrier();

  /**
   * Makes the state of a new mutator. Its own thread calls this, as a running mutator, so never
   * during a pause; other mutators may be attaching too. It is no safepoint.
   */
  MutatorContext attach(MutatorThread thread);

  /**
   * Tells whether {@code ref} points into memory that may hold objects and can be read. The
   * binding's verifier asks, with the world stopped, before it reads a header.
   */
  boolean contains(int ref);

  /**
   * Returns the totals so far. Any thread may call this at any time, so it must not wait for a
   * pause. The figures are exact in a pause, and may lag by an allocation buffer outside one.
   */
  CollectorStatistics statistics();

  /** Ends the collector's threads and frees its memory. Called once, after every mutator left. */
  @Override
  void close();
}
