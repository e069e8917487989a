package dev.gleaner.compiler.runtime;

import dev.gleaner.binding.Mutator;
import dev.gleaner.binding.PreserveStack;
import dev.gleaner.compiler.host.Trap;

/** Preserve regions and finalizers, for compiled code. Nothing here is a safepoint. */
public final class Lifetimes {
  private Lifetimes() {}

  public static void keepAlive(int unusedReference) {}

  public static int beginPreserve(Mutator mutator, int slots) {
    int region = mutator.preserveStack().tryBegin(slots);
    if (region == 0) {
      throw Trap.stackOverflow();
    }
    return region;
  }

  public static void preserve(Mutator mutator, int region, int reference, int slot) {
    mutator.preserveStack().set(region, slot, reference);
  }

  public static void endPreserve(Mutator mutator, int region) {
    if (!mutator.preserveStack().end(region)) {
      throw Trap.illegalState(PreserveStack.MISUSE);
    }
  }

  public static void registerFinalizer(Mutator mutator, int object, int action) {
    mutator.heap().weakTable().addFinalizer(object, action);
  }

  public static void queueFinalizer(Mutator mutator, int object, int action) {
    mutator.heap().finalizers().enqueue(object, action);
  }

  public static boolean isDeferring(Mutator mutator) {
    return mutator.isDeferring();
  }

  public static void countInlinedFinalizer(Mutator mutator) {
    mutator.countInlinedFinalizer();
  }
}
