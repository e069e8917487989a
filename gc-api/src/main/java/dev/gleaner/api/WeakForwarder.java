package dev.gleaner.api;

/** The outcome of a trace, for {@link Binding#forwardWeak}. */
@FunctionalInterface
public interface WeakForwarder {
  /** Returns the reference, after this trace, to a survivor that had {@code ref} before it. */
  int forward(int ref);

  /**
   * Tells whether a survivor, given by its new reference, will neither die nor move until the next
   * full trace. Minor collections then skip the weak references to it.
   */
  default boolean isTenured(int ref) {
    return false;
  }
}
