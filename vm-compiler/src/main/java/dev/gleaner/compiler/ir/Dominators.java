package dev.gleaner.compiler.ir;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The dominator or post-dominator tree of a clean graph, by Cooper, Harvey and Kennedy. */
public final class Dominators {
  /** The tree's blocks in reverse postorder. Null is the root of post-dominators: the exit. */
  private final List<? extends @Nullable Block> blocks;

  /** Each block's place in that list, by its index in the graph. */
  private final int[] places;

  private final int[] parent;

  /** Each subtree is a range of a preorder numbering, so that a query takes constant time. */
  private final int[] first;

  private final int[] size;

  /** Finds the dominators. */
  public Dominators(Graph graph) {
    this(graph, graph.blocks, false);
  }

  private Dominators(Graph graph, List<? extends @Nullable Block> blocks, boolean backwards) {
    this.blocks = blocks;
    int count = blocks.size();
    places = new int[graph.blocks.size()];
    Arrays.fill(places, -1);
    for (int i = backwards ? 1 : 0; i < count; i++) {
      places[blockAt(i).index] = i;
    }
    parent = new int[count];
    Arrays.fill(parent, 1, count, -1);
    for (boolean changed = true; changed; ) {
      changed = false;
      for (int i = 1; i < count; i++) {
        Block block = blockAt(i);
        int common = backwards && block.terminator().op == Op.RETURN ? 0 : -1;
        for (Block before : backwards ? block.successors : block.predecessors) {
          int place = places[before.index];
          if (place >= 0 && parent[place] >= 0) {
            common = common < 0 ? place : meet(common, place);
          }
        }
        changed |= parent[i] != common;
        parent[i] = common;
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

  /**
   * Finds the post-dominators along the paths that return and throw nothing. Blocks on no such path
   * are not in the tree.
   */
  public static Dominators post(Graph graph) {
    List<@Nullable Block> postorder = new ArrayList<>();
    int[] followed = new int[graph.blocks.size()];
    BitSet seen = new BitSet();
    Deque<Block> path = new ArrayDeque<>();
    for (Block exit : graph.blocks) {
      if (exit.terminator().op == Op.RETURN) {
        path.push(exit);
      }
      while (!path.isEmpty()) {
        Block block = path.getFirst();
        if (followed[block.index] == block.predecessors.size()) {
          postorder.add(path.pop());
        } else {
          Block before = block.predecessors.get(followed[block.index]++);
          if (before.handler != block && !seen.get(before.index)) {
            seen.set(before.index);
            path.push(before);
          }
        }
      }
    }
    postorder.add(null);
    Collections.reverse(postorder);
    return new Dominators(graph, postorder, true);
  }

  private Block blockAt(int place) {
    return Objects.requireNonNull(blocks.get(place));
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

  /** Tells whether one block of the tree is an ancestor of another, or the two are one. */
  public boolean dominates(Block dominator, Block block) {
    int offset = first[places[block.index]] - first[places[dominator.index]];
    return offset >= 0 && offset < size[places[dominator.index]];
  }

  /** Returns the lowest block that dominates all of these that are in the tree, or null. */
  public @Nullable Block nearestCommon(List<Block> some) {
    int common = -1;
    for (Block block : some) {
      int place = places[block.index];
      if (place >= 0) {
        common = common < 0 ? place : meet(common, place);
      }
    }
    return common < 0 ? null : blocks.get(common);
  }
}
