package dev.gleaner.toolkit;

import java.util.ArrayList;
import java.util.List;

/** The mutators of a heap, and what those that have left handed over. */
final class Mutators {
  private final List<TracingMutator> attached = new ArrayList<>();
  private final RememberedSet inherited;
  private long inheritedBytes;

  Mutators(RememberedSet inherited) {
    this.inherited = inherited;
  }

  synchronized void add(TracingMutator mutator) {
    attached.add(mutator);
  }

  synchronized void remove(TracingMutator mutator) {
    attached.remove(mutator);
    inheritedBytes += mutator.allocatedBytes();
    mutator.remembered.moveTo(inherited);
    mutator.free();
  }

  synchronized long allocatedBytes() {
    long bytes = inheritedBytes;
    for (int i = 0; i < attached.size(); i++) {
      bytes += attached.get(i).allocatedBytes();
    }
    return bytes;
  }

  synchronized void retireBuffers() {
    for (int i = 0; i < attached.size(); i++) {
      attached.get(i).retireBuffers();
    }
  }

  /** Empties the remembered sets, in a pause, and returns how many entries the cycle got. */
  long flushRemembered(boolean full, Revisits revisits) {
    long entries = 0;
    for (int i = 0; i <= attached.size(); i++) {
      RememberedSet set = i < attached.size() ? attached.get(i).remembered : inherited;
      if (full) {
        set.clear();
      } else {
        entries += set.size();
        set.flushTo(revisits);
      }
    }
    return entries;
  }

  /** Frees the mutators that never detached, as after a failure of the heap. */
  synchronized void close() {
    while (!attached.isEmpty()) {
      attached.removeLast().free();
    }
  }
}
