package dev.gleaner.compiler.pass;

import dev.gleaner.compiler.ir.Block;
import dev.gleaner.compiler.ir.Graph;
import dev.gleaner.compiler.ir.Node;
import dev.gleaner.compiler.ir.Op;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The stretch of a method in which one of its preserve regions is open. */
final class PreserveRegion {
  final Node begin;

  /** Its {@code PRESERVE} nodes. */
  final List<Node> stores = new ArrayList<>();

  final List<Node> ends = new ArrayList<>();

  /** The ids of the nodes that run while it is open, its ends included. */
  private final BitSet inside = new BitSet();

  private boolean lexical = true;

  private PreserveRegion(Node begin) {
    this.begin = begin;
  }

  /** Returns the regions of a clean graph, by their {@code PRESERVE_BEGIN} nodes. */
  static Map<Node, PreserveRegion> findAll(Graph graph) {
    Map<Node, PreserveRegion> regions = new LinkedHashMap<>();
    for (Block block : graph.blocks) {
      for (int i = 0; i < block.nodes.size(); i++) {
        if (block.nodes.get(i).op == Op.PRESERVE_BEGIN) {
          PreserveRegion region = new PreserveRegion(block.nodes.get(i));
          region.walk(block, i + 1);
          regions.put(region.begin, region);
        }
      }
    }
    for (int i = 0; !regions.isEmpty() && i < graph.blocks.size(); i++) {
      for (List<Node> nodes : List.of(graph.blocks.get(i).phis, graph.blocks.get(i).nodes)) {
        for (Node node : nodes) {
          for (Node input : node.inputs) {
            if (regions.containsKey(input)) {
              regions.get(input).addUse(node);
            }
          }
        }
      }
    }
    return regions;
  }

  private void walk(Block first, int start) {
    // How many of each block's incoming edges are taken with the region open.
    Map<Block, Integer> arrivals = new HashMap<>();
    Deque<Block> work = new ArrayDeque<>(pass(first, start));
    while (!work.isEmpty()) {
      Block block = work.pop();
      if (arrivals.merge(block, 1, Integer::sum) == 1) {
        work.addAll(pass(block, 0));
      }
    }
    arrivals.forEach((block, count) -> lexical &= count == block.predecessors.size());
  }

  /** Goes through the rest of a block, and returns the exits that it takes with the region open. */
  private List<Block> pass(Block block, int start) {
    for (Node node : block.nodes.subList(start, block.nodes.size())) {
      inside.set(node.id);
      if (node.op == Op.PRESERVE_END && node.input(0) == begin) {
        return List.of();
      }
      lexical &=
          node != begin && node.op != Op.RETURN && (!node.canThrow() || block.handler != null);
    }
    return block.thrower() == begin ? block.successors : block.exits();
  }

  private void addUse(Node use) {
    if (use.op == Op.PRESERVE) {
      stores.add(use);
    } else if (use.op == Op.PRESERVE_END && contains(use)) {
      ends.add(use);
    } else {
      lexical = false;
    }
  }

  /**
   * Tells whether the region is as {@code try}-with-resources makes it: this method alone closes
   * it, once, on every exit, and each node runs either always or never while it is open.
   */
  boolean isLexical() {
    return lexical;
  }

  boolean contains(Node node) {
    return inside.get(node.id);
  }

  /** Tells whether a store is the only one to its slot. */
  boolean isFinal(Node store) {
    return stores.stream().allMatch(other -> other == store || other.immediate != store.immediate);
  }
}
