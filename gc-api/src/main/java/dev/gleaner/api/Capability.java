package dev.gleaner.api;

/** What a collector does or allows. The binding refuses what needs a missing one. */
public enum Capability {
  /** An object's address may change in a collection. */
  MOVES,
  /** Some collections trace only young objects. */
  GENERATIONAL,
  /** Honours {@link RootKind#PINNED}. A collector that never moves declares this too. */
  PINS,
  /** Honours {@link RootKind#TRANSITIVELY_PINNED}. One that never moves declares this too. */
  PINS_TRANSITIVELY,
  /** A process can make only one instance, and closing it frees nothing. */
  ONE_PER_PROCESS
}
