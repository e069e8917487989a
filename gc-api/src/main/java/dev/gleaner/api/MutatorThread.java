package dev.gleaner.api;

/** A mutator as its {@link MutatorContext} sees it. Only its own thread calls these methods. */
public interface MutatorThread {
  /**
   * Lets pauses proceed without this mutator. A collector calls it, inside a safepoint, before it
   * waits for anything that may need a pause. Safe regions do not nest.
   */
  void enterSafeRegion();

  /** Waits until no pause is under way, and makes this mutator running again. */
  void leaveSafeRegion();
}
