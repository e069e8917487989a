package dev.gleaner.binding;

import dev.gleaner.api.Memory;
import dev.gleaner.api.RootVisitor;
import java.util.HashMap;
import java.util.Map;

/** A heap's counted pins. Only running mutators may change them. */
final class Pins implements RootSource {
  private final RootTable table = new RootTable();

  /** A pinned object does not move, so its reference is a stable key. */
  private final Map<Integer, Integer> counts = new HashMap<>();

  synchronized long add(int object) {
    counts.put(object, counts.getOrDefault(object, 0) + 1);
    return table.add(object);
  }

  synchronized void release(long pin) {
    int object = Memory.getInt(pin);
    Integer count = counts.remove(object);
    if (count != null && count > 1) {
      counts.put(object, count - 1);
    }
    table.release(pin);
  }

  synchronized boolean holds(int object) {
    return counts.containsKey(object);
  }

  @Override
  public void scan(RootVisitor visitor) {
    table.scan(visitor);
  }

  void close() {
    table.close();
  }
}
