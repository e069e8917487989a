package dev.gleaner.compiler.ir;

/** What a node may do besides yielding a value, from least to most. */
public enum Effect {
  /** Nothing, so it goes if its value is unused. */
  NONE,
  WRITES,
  THROWS,
  /** It may throw, but has no effect once it has succeeded with the same inputs. */
  CHECKS
}
