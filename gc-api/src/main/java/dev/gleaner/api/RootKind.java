package dev.gleaner.api;

/** What a root promises besides keeping its object alive. The strongest promise made wins. */
public enum RootKind {
  /** Nothing that the object reaches may move, so these must be dealt with first. */
  TRANSITIVELY_PINNED,
  /** The object itself may not move. */
  PINNED,
  /** The object may move, and the collector then updates the slot. */
  MOVABLE
}
