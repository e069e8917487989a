package dev.gleaner.vm.natives;

import dev.gleaner.api.ObjectLayout;
import dev.gleaner.binding.Mutator;
import dev.gleaner.vm.runtime.JavaThread;

/** The natives behind the guest API. */
public final class GcNatives {
  private GcNatives() {}

  public static long addPin(Mutator mutator, int object) {
    return mutator.pin(object);
  }

  public static void removePin(Mutator mutator, long pin) {
    mutator.unpin(pin);
  }

  public static void beginDeferral(Mutator mutator) {
    mutator.beginDeferral();
  }

  public static void endDeferral(JavaThread thread) {
    thread.endDeferral();
  }

  public static long address(Mutator mutator, int object) {
    return mutator.address(object);
  }

  /** Returns the address of an array's first element, or zero if the array may move. */
  public static long elementsIfHeld(Mutator mutator, int array) {
    long address = mutator.address(array);
    int offset = mutator.heap().types().fixedBytes(ObjectLayout.typeAt(address));
    return mutator.isHeldInPlace(array) ? address + offset : 0;
  }
}
