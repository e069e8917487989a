package dev.gleaner.compiler.runtime;

import dev.gleaner.api.ObjectLayout;
import dev.gleaner.compiler.host.Trap;

/** The checks that the language demands. None is a safepoint: see {@link Trap}. */
public final class Checks {
  /** How many turns of a counted loop pass between two polls. */
  private static final int STRIP = 4096;

  private Checks() {}

  public static void nonNull(int reference) {
    if (reference == ObjectLayout.NULL) {
      throw Trap.nullCheck();
    }
  }

  public static void intDivisor(int divisor) {
    if (divisor == 0) {
      throw Trap.divisionByZero();
    }
  }

  public static void longDivisor(long divisor) {
    if (divisor == 0) {
      throw Trap.divisionByZero();
    }
  }

  /** Returns the bound of the next strip of a loop that counts up to {@code bound}. */
  public static int stripUp(int counter, int bound) {
    return (long) bound - counter > STRIP ? counter + STRIP : bound;
  }

  /** Returns the bound of the next strip of a loop that counts down to {@code bound}. */
  public static int stripDown(int counter, int bound) {
    return (long) counter - bound > STRIP ? counter - STRIP : bound;
  }
}
