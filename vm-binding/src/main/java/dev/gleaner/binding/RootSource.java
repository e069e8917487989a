package dev.gleaner.binding;

import dev.gleaner.api.RootVisitor;

/** Roots that a runtime keeps outside shadow stacks, such as in its own stacks or coroutines. */
@FunctionalInterface
public interface RootSource {
  /**
   * Reports slots in raw memory, each once. Any thread may call this, with the world stopped, and
   * several times in one pause.
   */
  void scan(RootVisitor visitor);
}
