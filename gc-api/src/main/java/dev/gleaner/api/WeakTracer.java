package dev.gleaner.api;

/**
 * The state of a trace, for {@link Binding#decideWeak}. References passed in are as they were
 * before the trace began. An object that is not live must still be readable and unchanged.
 */
public interface WeakTracer {
  /** Tells whether the whole heap is being traced. */
  boolean isFull();

  /** Tells whether memory is so short that soft references must give way. */
  boolean clearsSoftReferences();

  /** Tells whether the object survives. One that this trace does not cover, being old, does. */
  boolean isLive(int ref);

  /** Makes the object survive, with all that it reaches. It may be live already. */
  void keepAlive(int ref);
}
