package dev.gleaner.bench.workloads;

import org.jspecify.annotations.Nullable;

/**
 * The pattern of Ellis, Kovac and Boehm's GCBench: balanced trees of many lifetimes, built from the
 * root down and from the leaves up, beside a long-lived tree and array.
 */
public final class GcBench extends Workload {
  private static final class Node {
    @Nullable Node left;
    @Nullable Node right;
    final long value;

    Node(long value) {
      this.value = value;
    }
  }

  private final int keptDepth = scaledDepth(19);
  private final Node kept;
  private final double[] array = new double[scaled(1_000_000)];

  private GcBench(Input input) {
    super(input);
    checkedSum(bottomUp(keptDepth + 1, 0), keptDepth + 1, 0);
    kept = new Node(0);
    growDown(kept, keptDepth);
    for (int i = 0; i < array.length; i++) {
      array[i] = random.nextDouble();
    }
  }

  private static void growDown(Node node, int depth) {
    if (depth > 0) {
      node.left = new Node(node.value);
      node.right = new Node(node.value);
      growDown(node.left, depth - 1);
      growDown(node.right, depth - 1);
    }
  }

  private static Node bottomUp(int depth, long value) {
    if (depth == 0) {
      return new Node(value);
    }
    Node left = bottomUp(depth - 1, value);
    Node right = bottomUp(depth - 1, value);
    Node node = new Node(value);
    node.left = left;
    node.right = right;
    return node;
  }

  private static long sum(@Nullable Node node) {
    return node == null ? 0 : 1 + node.value + sum(node.left) + sum(node.right);
  }

  private static long checkedSum(Node tree, int depth, long value) {
    long sum = sum(tree);
    check(sum == ((2L << depth) - 1) * (value + 1), "a tree is whole");
    return sum;
  }

  @Override
  long iterate() {
    long total = 0;
    for (int depth = keptDepth - 2; depth >= 2; depth -= 2) {
      long value = random.nextInt(1000);
      for (int i = 1 << (keptDepth - depth - 1); i > 0; i--) {
        Node tree = new Node(value);
        growDown(tree, depth);
        total += checkedSum(tree, depth, value);
        total += checkedSum(bottomUp(depth, value), depth, value);
      }
    }
    return total;
  }

  @Override
  long finish() {
    double total = 0;
    for (double element : array) {
      total += element;
    }
    return checkedSum(kept, keptDepth, 0) + (long) total;
  }

  public static void main(String[] args) throws Exception {
    run(args, GcBench::new);
  }
}
