package dev.gleaner.bench.workloads;

import org.jspecify.annotations.Nullable;

/** Immutable trees of the smallest objects, from tiny to half the size of one that stays alive. */
public final class BinaryTrees extends Workload {
  private record Tree(@Nullable Tree left, @Nullable Tree right) {
    static Tree of(int depth) {
      return depth == 0 ? new Tree(null, null) : new Tree(of(depth - 1), of(depth - 1));
    }

    int size() {
      return left == null || right == null ? 1 : 1 + left.size() + right.size();
    }
  }

  private final int keptDepth = scaledDepth(20);
  private final Tree kept = Tree.of(keptDepth);

  private BinaryTrees(Input input) {
    super(input);
  }

  private static int checkedSize(Tree tree, int depth) {
    int size = tree.size();
    check(size == (2 << depth) - 1, "a tree is whole");
    return size;
  }

  @Override
  long iterate() {
    long nodes = 0;
    for (int depth = keptDepth - 1; depth >= 3; depth -= 2) {
      int trees = 1 << (keptDepth - depth);
      for (int i = trees + random.nextInt(trees / 8 + 1); i > 0; i--) {
        nodes += checkedSize(Tree.of(depth), depth);
      }
    }
    return nodes;
  }

  @Override
  long finish() {
    return checkedSize(kept, keptDepth);
  }

  public static void main(String[] args) throws Exception {
    run(args, BinaryTrees::new);
  }
}
