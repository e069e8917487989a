package dev.gleaner.api;

/** Why a collection happens. */
public enum Cause {
  /** The collector ran out of the room that it allows itself. */
  ALLOCATION,
  /** The program asked. */
  EXPLICIT,
  /** The binding is stress testing. */
  STRESS
}
