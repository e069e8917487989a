package dev.gleaner.cli;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * The guest program of the launcher's training run, from which HotSpot makes its cache of loaded
 * classes and method profiles. It should use the compiler and the collector as most programs do.
 */
final class Training {
  private static final int KEYS = 30_000;

  private record Tree(@Nullable Tree left, @Nullable Tree right) {}

  private Training() {}

  private static Tree tree(int depth) {
    return depth == 0 ? new Tree(null, null) : new Tree(tree(depth - 1), tree(depth - 1));
  }

  public static void main(String[] args) {
    Random random = new Random(1);
    Map<String, List<Object>> table = new HashMap<>();
    Tree kept = tree(0);
    for (int i = 0; i < 40 * KEYS; i++) {
      List<Object> items =
          table.computeIfAbsent("key " + random.nextInt(KEYS), _ -> new ArrayList<>());
      if (items.size() > 2) {
        items.clear();
      }
      byte[] bytes = new byte[random.nextInt(i % 1000 == 0 ? 20_000 : 100)];
      if (i % 4 == 0) {
        items.add(i % 400 == 0 ? new WeakReference<>(bytes) : bytes);
      }
      if (i % (4 * KEYS) == 0) {
        kept = tree(16);
      }
    }
    System.gc();
    System.out.println(table.size() + " " + (kept.left() != kept.right()));
  }
}
