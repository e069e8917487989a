package dev.gleaner.vm.natives;

import static dev.gleaner.api.ObjectLayout.NULL;

import dev.gleaner.binding.FinalizerMode;
import dev.gleaner.binding.Mutator;
import dev.gleaner.binding.WeakTable.Strength;
import dev.gleaner.vm.runtime.JavaThread;
import java.util.List;

/** The natives behind {@code java.lang.ref} and finalization, over the heap's weak table. */
public final class ReferenceNatives {
  private static final List<Strength> STRENGTHS = List.of(Strength.values());

  private ReferenceNatives() {}

  public static int register(
      Mutator mutator, int reference, int referent, int strength, boolean notify) {
    return mutator.heap().weakTable().add(STRENGTHS.get(strength), referent, reference, notify);
  }

  public static int load(Mutator mutator, int handle) {
    return mutator.heap().weakTable().referent(mutator, handle);
  }

  public static boolean compare(Mutator mutator, int handle, int object) {
    return mutator.heap().weakTable().refersTo(handle, object);
  }

  public static void erase(Mutator mutator, int handle) {
    mutator.heap().weakTable().clear(handle);
  }

  public static int takeCleared(JavaThread thread) {
    return thread.vm.finalization.takeCleared(thread);
  }

  public static boolean hasReferencePendingList(Mutator mutator) {
    return mutator.heap().weakTable().hasCleared();
  }

  public static void add(Mutator mutator, int object) {
    mutator.heap().weakTable().addFinalizer(object, NULL);
  }

  public static boolean needsThread(JavaThread thread) {
    return thread.vm.options.finalizers() == FinalizerMode.THREAD;
  }

  public static void serve(JavaThread thread) {
    thread.vm.finalization.serve(thread);
  }

  public static void catchUp(JavaThread thread) {
    thread.vm.finalization.catchUp(thread);
  }
}
