package dev.gleaner.compiler.host;

import dev.gleaner.api.ObjectLayout;
import dev.gleaner.binding.Mutator;

/** The cold side of polls and allocation, kept out of the package that is always inlined. */
public final class SlowPaths {
  /** The longest array, as on HotSpot. */
  private static final int MAX_LENGTH = Integer.MAX_VALUE - 2;

  private SlowPaths() {}

  public static void enter(Mutator mutator, long top) {
    poll(mutator, top);
    if (mutator.isPastLimit(top)) {
      throw Trap.stackOverflow();
    }
  }

  public static void poll(Mutator mutator, long top) {
    mutator.setTop(top);
    mutator.poll();
  }

  public static int allocate(Mutator mutator, long top, int type, int length) {
    checkLength(length);
    mutator.setTop(top);
    return checkAllocated(mutator.allocateSlowly(type, length));
  }

  /** Throws what the guest must see unless an array can have this length. */
  public static void checkLength(int length) {
    if (length < 0) {
      throw Trap.negativeSize(length);
    }
    if (length > MAX_LENGTH) {
      throw Trap.outOfMemory("Requested array size exceeds VM limit");
    }
  }

  /** Returns the result of an allocation, or throws what the guest must see if it failed. */
  public static int checkAllocated(int reference) {
    if (reference == ObjectLayout.NULL) {
      throw Trap.outOfMemory("Java heap space");
    }
    return reference;
  }
}
