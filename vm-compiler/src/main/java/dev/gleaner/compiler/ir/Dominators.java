package dev.gleaner.compiler.ir;

import java.util.Arrays;

/** The dominator tree of a clean graph, by Cooper, Harvey and Kennedy's iteration. */
public final class Dominators {
  private final int[] parent;

  /** Each subtree is a range of a preorder numbering, so that a query takes constant time. */
  private final int[] first;

  private final int[] size;

  public Dominators(Graph graph) {
    int count = graph.blocks.size();
    parent = new int[count];
    Arrays.fill(parent, 1, count, -1);
    for (boolean changed = true; changed; ) {
      changed = false;
      for (Block block : graph.blocks.subList(1, count)) {
        int common = -1;
        for (Block predecessor : block.predecessors) {
          if (parent[predecessor.index] >= 0) {
            common = common < 0 ? predecessor.index : meet(common, predecessor.index);
          }
        }
        changed |= parent[block.index] != common;
        parent[block.index] = common;
      }
    }
    size = new int[count];
    Arrays.fill(size, 1);
    for (int i = count - 1; i > 0; i--) {
      size[parent[i]] += size[i];
    }
    first = new int[count];
    int[] numbered = new int[count];
    for (int i = 1; i < count; i++) {
      first[i] = first[parent[i]] + 1 + numbered[parent[i]];
      numbered[parent[i]] += size[i];
    }
  }

  private int meet(int a, int b) {
    while (a != b) {
      if (a > b) {
        a = parent[a];
      } else {
        b = parent[b];
      }
    }
    return a;
  }

  /** Tells whether every path to {@code block} passes {@code dominator}, or the two are one. */
  public boolean dominates(Block dominator, Block block) {
    int offset = first[block.index] - first[dominator.index];
    return offset >= 0 && offset < size[dominator.index];
  }
}
