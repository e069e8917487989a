package dev.gleaner.tck;

import dev.gleaner.api.Memory;
import dev.gleaner.api.ObjectLayout;
import dev.gleaner.binding.Mutator;
import dev.gleaner.binding.RootPaths;
import org.jspecify.annotations.Nullable;

/** A root slot, and the object that it must lead to. */
final class ModelRoot {
  private final long slot;
  private final boolean pinned;
  private @Nullable ModelObject object;
  private int storedRef;

  /** Takes an empty slot. If {@code pinned}, no collection may change what it holds. */
  ModelRoot(long slot, boolean pinned) {
    this.slot = slot;
    this.pinned = pinned;
  }

  synchronized void set(@Nullable Held held) {
    object = held == null ? null : held.object();
    storedRef = held == null ? ObjectLayout.NULL : held.ref();
    Memory.putInt(slot, storedRef);
  }

  synchronized @Nullable Held get(Mutator mutator) {
    if (object == null) {
      return null;
    }
    int ref = Memory.getInt(slot);
    object.require(!pinned || ref == storedRef, "it moved although it is pinned");
    object.checkHeader(mutator, ref);
    return new Held(object, ref);
  }

  synchronized void addTo(RootPaths<ModelObject> paths) {
    if (object != null) {
      paths.addRoot(pinned ? "a pinned root" : "a movable root", object);
    }
  }

  long slot() {
    return slot;
  }
}
