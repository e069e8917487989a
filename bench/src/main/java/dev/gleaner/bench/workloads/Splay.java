package dev.gleaner.bench.workloads;

import org.jspecify.annotations.Nullable;

/**
 * A splay tree whose entries are replaced at random. Nearly everything allocated survives for a
 * while and dies old, and every operation rewrites links between old nodes.
 */
public final class Splay extends Workload {
  private sealed interface Payload {}

  @SuppressWarnings("ArrayRecordComponent")
  private record Leaf(int[] numbers, String label) implements Payload {}

  private record Pair(Payload first, Payload second) implements Payload {}

  private static final class Node {
    final long key;
    final @Nullable Payload payload;
    @Nullable Node left;
    @Nullable Node right;

    Node(long key, @Nullable Payload payload) {
      this.key = key;
      this.payload = payload;
    }
  }

  private static final int PAYLOAD_DEPTH = 3;

  private final long[] keys = new long[scaled(32_000)];
  private Node root = new Node(Long.MIN_VALUE, null);

  private Splay(Input input) {
    super(input);
    for (int i = 0; i < keys.length; i++) {
      keys[i] = insertNewKey();
    }
  }

  private static Payload payload(int depth, long key) {
    if (depth > 0) {
      return new Pair(payload(depth - 1, key), payload(depth - 1, key));
    }
    int[] numbers = new int[10];
    numbers[9] = (int) key;
    return new Leaf(numbers, "The payload of key " + key);
  }

  private static int weigh(@Nullable Payload payload, long key) {
    if (payload instanceof Pair pair) {
      return weigh(pair.first(), key) + weigh(pair.second(), key);
    }
    if (payload instanceof Leaf leaf) {
      check(leaf.numbers()[9] == (int) key, "a payload belongs to its key");
      return leaf.label().length();
    }
    return 0;
  }

  /** Sleator and Tarjan's top-down splay: returns the tree with a node nearest the key on top. */
  private static Node splay(Node top, long key) {
    Node sides = new Node(0, null);
    Node smaller = sides;
    Node larger = sides;
    while (key != top.key) {
      Node next = key < top.key ? top.left : top.right;
      if (next == null) {
        break;
      }
      if (key < top.key) {
        Node below = next.left;
        if (key < next.key && below != null) {
          top.left = next.right;
          next.right = top;
          top = next;
          next = below;
        }
        larger.left = top;
        larger = top;
      } else {
        Node below = next.right;
        if (key > next.key && below != null) {
          top.right = next.left;
          next.left = top;
          top = next;
          next = below;
        }
        smaller.right = top;
        smaller = top;
      }
      top = next;
    }
    smaller.right = top.left;
    larger.left = top.right;
    top.left = sides.right;
    top.right = sides.left;
    return top;
  }

  private long insertNewKey() {
    long key;
    do {
      key = random.nextLong(1L << 40);
      root = splay(root, key);
    } while (root.key == key);
    Node node = new Node(key, payload(PAYLOAD_DEPTH, key));
    if (key < root.key) {
      node.left = root.left;
      node.right = root;
      root.left = null;
    } else {
      node.right = root.right;
      node.left = root;
      root.right = null;
    }
    root = node;
    return key;
  }

  private int remove(long key) {
    Node removed = splay(root, key);
    Node smaller = removed.left;
    // The first root's key is the least of all, so something is always to the left.
    if (removed.key != key || smaller == null) {
      throw new AssertionError("lost key " + key);
    }
    root = splay(smaller, key);
    root.right = removed.right;
    return weigh(removed.payload, key);
  }

  @Override
  long iterate() {
    long checksum = 0;
    for (int i = scaled(32_000); i > 0; i--) {
      int slot = random.nextInt(keys.length);
      checksum = checksum * 31 + remove(keys[slot]) + keys[slot];
      keys[slot] = insertNewKey();
    }
    return checksum;
  }

  @Override
  long finish() {
    long weight = 0;
    for (long key : keys) {
      weight += remove(key);
    }
    check(root.left == null && root.right == null, "the tree held only its keys");
    return weight;
  }

  public static void main(String[] args) throws Exception {
    run(args, Splay::new);
  }
}
