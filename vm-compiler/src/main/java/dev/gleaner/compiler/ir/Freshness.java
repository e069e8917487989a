package dev.gleaner.compiler.ir;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Finds the stores into fresh objects: those allocated with no safepoint since. An allocation is a
 * safepoint itself, so at most one object is fresh at a time.
 */
public final class Freshness {
  private Freshness() {}

  /** Returns the ids of the field and element stores whose object is fresh on every path. */
  public static BitSet freshStores(Graph graph) {
    BitSet stores = new BitSet();
    @Nullable Node[] freshAtEnd = new Node[graph.blocks.size()];
    for (Block block : graph.blocks) {
      Node fresh = block == graph.entry ? null : freshAtEnd[block.predecessors.getFirst().index];
      for (Block predecessor : block.predecessors) {
        if (freshAtEnd[predecessor.index] != fresh) {
          fresh = null;
        }
      }
      for (Node node : block.nodes) {
        if (node.isSafepoint()) {
          fresh = node.isAllocation() ? node : null;
        } else if ((node.op == Op.STORE_FIELD || node.op == Op.STORE_ELEMENT)
            && node.input(0) == fresh) {
          stores.set(node.id);
        }
      }
      freshAtEnd[block.index] = fresh;
    }
    return stores;
  }
}
