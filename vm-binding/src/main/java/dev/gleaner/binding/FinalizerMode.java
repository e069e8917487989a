package dev.gleaner.binding;

/** Who runs the finalizers that collections queue. */
public enum FinalizerMode {
  /** A thread of their own. */
  THREAD,
  /** The thread that triggered the collection, or the next that is free to. */
  MUTATOR
}
