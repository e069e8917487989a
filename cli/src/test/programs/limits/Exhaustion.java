// stress: 2m
import java.util.*;

/** Running out of memory is an error that the program catches, once a round, and recovers from. */
public class Exhaustion {
  static final class Node {
    final Node left, right;
    final long[] payload;
    Node(Node previous, int words) { left = previous; right = previous; payload = words == 0 ? null : new long[words]; }
  }

  static Object held;

  static long fill(int words) {
    long count = 0;
    try {
      for (; ; count++) held = new Node((Node) held, words);
    } catch (OutOfMemoryError e) {
      held = null;
      return count * (24 + 8L * words);
    }
  }

  static void exhaust(String name, Runnable filler) {
    int finallies = 0;
    try {
      try {
        filler.run();
      } finally {
        held = null;
        finallies++;
      }
    } catch (OutOfMemoryError e) {
      System.out.println(name + ": " + e.getClass().getName() + " " + finallies);
    }
  }

  public static void main(String[] args) {
    List<String> survivor = new ArrayList<>();
    // Small, medium and large objects in turn: each size must get back what the others held.
    int[] sizes = {0, 30, 400, 3000, 20_000};
    for (int round = 0; round < 10; round++) {
      survivor.add("round " + round);
      System.out.println(survivor.getLast() + " got over a third of the heap: " + (fill(sizes[round % sizes.length]) > Runtime.getRuntime().maxMemory() / 3));
    }
    exhaust("builder", () -> { for (StringBuilder b = new StringBuilder("x"); ; ) b.append(b); });
    exhaust("concatenation", () -> { for (String s = "x"; ; ) s += s; });
    exhaust("map", () -> { for (Map<Integer, int[]> m = new HashMap<>(); ; ) m.put(m.size(), new int[50]); });
    exhaust("clone", () -> { int[] a = new int[500]; for (List<int[]> all = new LinkedList<>(); ; ) all.add(a.clone()); });
    exhaust("matrix", () -> held = new long[10_000][10_000]);
    System.out.println(survivor);
  }
}
