// stress: 1m
import java.util.*;
import org.pcollections.*;

/** PCollections' persistent structures change step by step, while old versions must stay as they were. */
public class Persistent {
  record Version(PMap<String, Integer> map, PVector<Integer> vector, PSortedMap<Integer, String> sorted, PSet<Integer> set, PQueue<String> queue,
      PStack<Integer> stack, PBag<Integer> bag) {
    Version step(Random random) {
      int n = random.nextInt(2000);
      boolean grow = random.nextInt(3) > 0;
      return new Version(
          grow ? map.plus("k" + n, map.size()) : map.minus("k" + n),
          vector.size() < 1500 ? vector.plus(n % (vector.size() + 1), n) : grow ? vector.with(n % 1500, n) : vector.minus(n % 1500),
          grow ? sorted.plus(n, "v" + n) : sorted.minus(n),
          grow ? set.plus(n) : set.minus(n),
          queue.size() < 500 ? queue.plus("q" + n) : queue.minus(),
          stack.size() < 300 ? stack.plus(n) : stack.subList(n % 300),
          grow && bag.size() < 1000 ? bag.plus(n % 100) : bag.minus(n % 100));
    }

    int digest() { return List.of(map, vector, sorted, set, queue, stack, bag).toString().hashCode(); }
  }

  public static void main(String[] args) {
    Random random = new Random(12);
    Version now = new Version(HashTreePMap.empty(), TreePVector.empty(), TreePMap.empty(), HashTreePSet.empty(), AmortizedPQueue.empty(), ConsPStack.empty(), HashTreePBag.empty());
    Version[] history = new Version[6];
    int[] digests = new int[history.length];
    for (int round = 0; round < 30; round++) {
      for (int i = 0; i < 1500; i++) now = now.step(random);
      int slot = round % history.length;
      boolean unchanged = history[slot] == null || history[slot].digest() == digests[slot];
      history[slot] = now;
      digests[slot] = now.digest();
      System.out.println(round + " " + unchanged + " " + digests[slot] + " " + now.map().size() + " " + now.sorted().firstEntry() + " " + now.vector().subList(0, 5));
    }
  }
}
