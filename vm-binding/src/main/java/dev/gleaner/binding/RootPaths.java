package dev.gleaner.binding;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the shortest path from a root to an object, for a report of a fault. */
public final class RootPaths<T> {
  /** How many steps are shown at each end of a long path. */
  private static final int END_STEPS = 4;

  /** Names an object's references. */
  public interface Edges<T> {
    void forEach(T object, BiConsumer<String, T> edge);
  }

  private record Step<T>(@Nullable T from, String edge) {}

  private final Map<T, Step<T>> steps = new HashMap<>();
  private final Deque<T> work = new ArrayDeque<>();

  public void addRoot(String name, T object) {
    reach(null, name, object);
  }

  private void reach(@Nullable T from, String edge, T object) {
    if (steps.putIfAbsent(object, new Step<>(from, edge)) == null) {
      work.add(object);
    }
  }

  /** Returns the path as one line, or says that there is none. */
  public String to(T target, Edges<T> edges, Function<T, String> names) {
    while (!steps.containsKey(target) && !work.isEmpty()) {
      T from = work.remove();
      edges.forEach(from, (edge, object) -> reach(from, edge, object));
    }
    List<T> backwards = new ArrayList<>();
    for (T at = target; at != null && steps.containsKey(at); at = steps.get(at).from()) {
      backwards.add(at);
    }
    List<String> parts = new ArrayList<>();
    for (T at : backwards.reversed()) {
      parts.add(Objects.requireNonNull(steps.get(at)).edge() + " -> " + names.apply(at));
    }
    if (parts.size() > 2 * END_STEPS + 1) {
      List<String> middle = parts.subList(END_STEPS, parts.size() - END_STEPS);
      String gap = "(" + middle.size() + " more)";
      middle.clear();
      middle.add(gap);
    }
    return parts.isEmpty() ? "no root leads to it" : "path: " + String.join(", ", parts);
  }
}
