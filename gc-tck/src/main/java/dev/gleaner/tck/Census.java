package dev.gleaner.tck;

import dev.gleaner.binding.Mutator;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A walk of heap and model side by side, with no other mutator attached, which checks that their
 * objects match one to one.
 */
final class Census {
  private final Mutator mutator;
  private final Map<ModelObject, Integer> references = new HashMap<>();
  private final Map<Integer, ModelObject> objects = new HashMap<>();
  private final Deque<Held> work = new ArrayDeque<>();
  private long bytes;

  Census(Mutator mutator) {
    this.mutator = mutator;
  }

  /** Checks all that an object reaches. */
  void visit(@Nullable Held start) {
    discover(start);
    while (!work.isEmpty()) {
      Held held = work.pop();
      held.object().checkContents(mutator, held.ref());
      for (int i = 0; i < held.object().slots.length; i++) {
        discover(held.follow(mutator, i));
      }
    }
  }

  private void discover(@Nullable Held held) {
    if (held == null) {
      return;
    }
    ModelObject object = held.object();
    Integer known = references.putIfAbsent(object, held.ref());
    if (known == null) {
      object.require(objects.put(held.ref(), object) == null, "it shares its address with another");
      bytes += object.bytes();
      work.push(held);
    } else {
      object.require(known == held.ref(), "there are two versions of it");
    }
  }

  boolean hasSeen(ModelObject object) {
    return references.containsKey(object);
  }

  long bytes() {
    return bytes;
  }
}
