package dev.gleaner.tck;

import dev.gleaner.api.ObjectLayout;
import dev.gleaner.binding.Mutator;
import dev.gleaner.binding.WeakTable;
import org.jspecify.annotations.Nullable;

/** An entry of the weak table: a reference of some strength or, with a value, an ephemeron. */
record ModelWeak(
    int handle, WeakTable.Strength strength, ModelObject referent, @Nullable ModelObject value) {
  /** Returns the referent, unless it was given up. */
  @Nullable Held referent(Mutator mutator) {
    return held(mutator, referent, mutator.heap().weakTable().referent(mutator, handle));
  }

  /** Returns an ephemeron's value, unless its key was given up. */
  @Nullable Held value(Mutator mutator) {
    if (value == null) {
      return null;
    }
    Held held = held(mutator, value, mutator.heap().weakTable().value(mutator, handle));
    value.require((held == null) == (referent(mutator) == null), "it parted from its key");
    return held;
  }

  private static @Nullable Held held(Mutator mutator, ModelObject object, int ref) {
    if (ref == ObjectLayout.NULL) {
      return null;
    }
    try {
      object.checkContents(mutator, ref);
    } catch (ModelFault e) {
      throw e.seen("through a weak reference");
    }
    return new Held(object, ref);
  }
}
