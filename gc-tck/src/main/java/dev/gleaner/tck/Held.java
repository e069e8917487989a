package dev.gleaner.tck;

import dev.gleaner.binding.Mutator;
import org.jspecify.annotations.Nullable;

/** A model object with the reference to the real one, which is good until the next safepoint. */
record Held(ModelObject object, int ref) {
  /** Returns what a slot refers to, if anything. */
  @Nullable Held follow(Mutator mutator, int index) {
    synchronized (object) {
      int target = object.read(mutator, ref, index);
      return object.slots[index] instanceof ModelObject model ? new Held(model, target) : null;
    }
  }

  /** Stores into a slot of both. The model of an immediate is its {@link Integer}. */
  void write(Mutator mutator, int index, @Nullable Object model, int value) {
    synchronized (object) {
      mutator.write(ref, object.shape.slotOffset(index), value);
      object.slots[index] = model;
    }
  }

  /** Like {@link #write}, by one compare-and-set that must fail and one that must succeed. */
  void exchange(Mutator mutator, int index, @Nullable Object model, int value) {
    synchronized (object) {
      int offset = object.shape.slotOffset(index);
      int old = object.read(mutator, ref, index);
      int refused = mutator.compareAndExchange(ref, offset, ~old, value);
      int replaced = mutator.compareAndExchange(ref, offset, old, value);
      object.require(refused == old && replaced == old, "a compare-and-set went wrong");
      object.slots[index] = model;
    }
  }

  /** Copies elements to an array, which may be this one. Indices count the fields too. */
  void copy(Mutator mutator, int from, Held target, int to, int count) {
    ModelObject other = target.object;
    synchronized (object.id < other.id ? object : other) {
      synchronized (object.id < other.id ? other : object) {
        mutator.copy(
            ref, object.shape.slotOffset(from), target.ref, other.shape.slotOffset(to), count);
        System.arraycopy(object.slots, from, other.slots, to, count);
      }
    }
  }
}
