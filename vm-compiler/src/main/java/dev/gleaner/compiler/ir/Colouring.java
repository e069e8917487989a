package dev.gleaner.compiler.ir;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives values places, such that two which are live at once never share one.
 *
 * <p>It visits definitions in an order that respects dominance, and takes the lowest free place. On
 * SSA form that is optimal: values of width one take no more places than there are live at once.
 */
public final class Colouring {
  public static final int NONE = -1;

  private final Graph graph;
  private final BitSet wanted;
  private final int[] colours;

  /** For each value, a phi that it feeds or an input of its own. Sharing a place saves a move. */
  private final @Nullable Node[] partners;

  private int count;

  /**
   * Colours the values in {@code wanted}. A long or a double takes two places.
   *
   * @param forLocals whether the places are host locals: parameters then keep their order, and phis
   *     share with their inputs even where a lower place is free
   */
  public Colouring(Graph graph, Liveness liveness, BitSet wanted, boolean forLocals) {
    this.graph = graph;
    this.wanted = wanted;
    colours = new int[graph.nodeCount()];
    Arrays.fill(colours, NONE);
    partners = new Node[graph.nodeCount()];
    if (forLocals) {
      for (Node parameter : graph.parameters) {
        colours[parameter.id] = count;
        count += parameter.kind.size();
      }
      pairPhis();
    }
    for (Block block : graph.blocks) {
      colour(block, liveness);
    }
  }

  /** Returns a value's first place, or {@link #NONE}. */
  public int of(Node value) {
    return colours[value.id];
  }

  public int count() {
    return count;
  }

  private void pairPhis() {
    for (Block block : graph.blocks) {
      for (Node phi : block.phis) {
        for (Node input : phi.inputs) {
          partners[input.id] = phi;
        }
      }
    }
  }

  private void colour(Block block, Liveness liveness) {
    List<List<Node>> deaths = deaths(block, liveness.liveOut(block));
    BitSet taken = new BitSet();
    BitSet live = liveness.liveIn(block);
    for (int id = live.nextSetBit(0); id >= 0; id = live.nextSetBit(id + 1)) {
      mark(graph.nodeById(id), taken, true);
    }
    for (Node phi : block.phis) {
      define(phi, taken);
    }
    for (Node node : block.nodes) {
      List<Node> dying = deaths.removeLast();
      for (Node value : dying) {
        mark(value, taken, false);
      }
      define(node, taken);
      if (dying.contains(node)) {
        mark(node, taken, false);
      }
    }
  }

  /** Returns, from the last node to the first, the values that are not live after each. */
  private static List<List<Node>> deaths(Block block, BitSet live) {
    List<List<Node>> deaths = new ArrayList<>(block.nodes.size());
    for (int i = block.nodes.size() - 1; i >= 0; i--) {
      Node node = block.nodes.get(i);
      List<Node> dying = new ArrayList<>(2);
      if (!live.get(node.id)) {
        dying.add(node);
      }
      for (Node input : node.inputs) {
        if (!live.get(input.id)) {
          dying.add(input);
        }
      }
      deaths.add(dying);
      Liveness.stepBack(node, live);
    }
    return deaths;
  }

  private void define(Node value, BitSet taken) {
    if (wanted.get(value.id) && of(value) == NONE) {
      int width = value.kind.size();
      int colour = preferred(value);
      if (colour == NONE || taken.get(colour) || taken.get(colour + width - 1)) {
        colour = taken.nextClearBit(0);
        while (taken.get(colour + width - 1)) {
          colour = taken.nextClearBit(colour + 1);
        }
      }
      colours[value.id] = colour;
      count = Math.max(count, colour + width);
    }
    mark(value, taken, true);
  }

  private int preferred(Node value) {
    Node partner = partners[value.id];
    if (partner != null && of(partner) != NONE) {
      return of(partner);
    }
    if (value.op == Op.PHI) {
      for (Node input : value.inputs) {
        if (partners[input.id] != null && of(input) != NONE) {
          return of(input);
        }
      }
    }
    return NONE;
  }

  private void mark(Node value, BitSet taken, boolean state) {
    if (of(value) != NONE) {
      taken.set(of(value), of(value) + value.kind.size(), state);
    }
  }
}
