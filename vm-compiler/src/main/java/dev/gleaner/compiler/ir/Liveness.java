package dev.gleaner.compiler.ir;

import java.util.BitSet;

/** Which values are live where, as sets of node ids. Constants are never live. */
public final class Liveness {
  private final BitSet[] in;
  private final BitSet[] out;

  public Liveness(Graph graph) {
    int count = graph.blocks.size();
    in = new BitSet[count];
    out = new BitSet[count];
    for (int i = 0; i < count; i++) {
      in[i] = new BitSet();
      out[i] = new BitSet();
    }
    boolean loops = false;
    for (Block block : graph.blocks) {
      loops |= block.isLoopHeader();
      for (Node phi : block.phis) {
        for (int i = 0; i < phi.inputs.size(); i++) {
          use(phi.input(i), out[block.predecessors.get(i).index]);
        }
      }
    }
    for (boolean changed = true; changed; changed &= loops) {
      changed = false;
      for (int i = count - 1; i >= 0; i--) {
        changed |= update(graph.blocks.get(i));
      }
    }
  }

  private boolean update(Block block) {
    for (Block exit : block.exits()) {
      out[block.index].or(in[exit.index]);
    }
    BitSet live = liveOut(block);
    for (int i = block.nodes.size() - 1; i >= 0; i--) {
      stepBack(block.nodes.get(i), live);
    }
    for (Node phi : block.phis) {
      live.clear(phi.id);
    }
    boolean changed = !live.equals(in[block.index]);
    in[block.index] = live;
    return changed;
  }

  /** Returns a copy of what is live on entry to a block, without its phis. */
  public BitSet liveIn(Block block) {
    return (BitSet) in[block.index].clone();
  }

  /** Returns a copy of what is live at a block's end, on the way to its handler too. */
  public BitSet liveOut(Block block) {
    return (BitSet) out[block.index].clone();
  }

  /** Turns the set that is live after a node into the one that is live before it. */
  public static void stepBack(Node node, BitSet live) {
    live.clear(node.id);
    for (Node input : node.inputs) {
      use(input, live);
    }
  }

  private static void use(Node value, BitSet live) {
    if (!value.isConstant()) {
      live.set(value.id);
    }
  }
}
