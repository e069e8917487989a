package dev.gleaner.compiler.pass;

import dev.gleaner.compiler.ir.Block;
import dev.gleaner.compiler.ir.Colouring;
import dev.gleaner.compiler.ir.Graph;
import dev.gleaner.compiler.ir.Liveness;
import dev.gleaner.compiler.ir.Node;
import dev.gleaner.compiler.ir.RootMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Decides what the shadow-stack frame holds at each safepoint.
 *
 * <p>Only references that are live across a safepoint get a slot. Those live across a call are
 * coloured, so that they stay in one slot and are stored once. Those live only across slow paths
 * fill the gaps there. Each safepoint exposes the frame just up to its last live slot, and clears
 * the dead ones below that.
 */
public final class RootPlacement {
  // What a slot is known to hold, besides the node of some id.
  private static final int UNKNOWN = -1;
  private static final int CLEAR = -2;

  private final Graph graph;
  private final Map<Node, List<Node>> liveAcross = new HashMap<>();
  private final BitSet liveAcrossCalls = new BitSet();

  private RootPlacement(Graph graph) {
    this.graph = graph;
  }

  public static void run(Graph graph, Liveness liveness) {
    RootPlacement placement = new RootPlacement(graph);
    for (Block block : graph.blocks) {
      placement.findLiveReferences(block, liveness.liveOut(block));
    }
    if (!placement.liveAcross.isEmpty()) {
      placement.assignSlots(new Colouring(graph, liveness, placement.liveAcrossCalls, false));
      placement.findStaleSlots();
    }
  }

  private void findLiveReferences(Block block, BitSet live) {
    for (int i = block.nodes.size() - 1; i >= 0; i--) {
      Node node = block.nodes.get(i);
      if (node.isSafepoint()) {
        List<Node> references = new ArrayList<>();
        for (int id = live.nextSetBit(0); id >= 0; id = live.nextSetBit(id + 1)) {
          if (id != node.id && graph.nodeById(id).isReference()) {
            references.add(graph.nodeById(id));
            liveAcrossCalls.set(id, liveAcrossCalls.get(id) || node.isFullSafepoint());
          }
        }
        liveAcross.put(node, references);
      }
      Liveness.stepBack(node, live);
    }
  }

  private void assignSlots(Colouring colouring) {
    for (Map.Entry<Node, List<Node>> safepoint : liveAcross.entrySet()) {
      List<@Nullable Node> slots = new ArrayList<>();
      for (Node value : safepoint.getValue()) {
        if (colouring.of(value) != Colouring.NONE) {
          place(slots, colouring.of(value), value);
        }
      }
      int gap = 0;
      for (Node value : safepoint.getValue()) {
        if (colouring.of(value) == Colouring.NONE) {
          while (gap < slots.size() && slots.get(gap) != null) {
            gap++;
          }
          place(slots, gap, value);
        }
      }
      safepoint.getKey().roots = new RootMap(slots, new BitSet());
      graph.frameSlots = Math.max(graph.frameSlots, slots.size());
    }
  }

  private static void place(List<@Nullable Node> slots, int slot, Node value) {
    while (slots.size() <= slot) {
      slots.add(null);
    }
    slots.set(slot, value);
  }

  /** Tracks what each slot holds on every path, until that settles. */
  private void findStaleSlots() {
    int[] @Nullable [] atEnd = new int[graph.blocks.size()][];
    for (boolean changed = graph.frameSlots > 0; changed; ) {
      changed = false;
      for (Block block : graph.blocks) {
        int[] held = heldOnEntry(block, atEnd);
        for (Node node : block.nodes) {
          if (node.roots != null) {
            pass(node.roots, node.isFullSafepoint(), held);
          }
        }
        changed |= !Arrays.equals(held, atEnd[block.index]);
        atEnd[block.index] = held;
      }
    }
  }

  private int[] heldOnEntry(Block block, int[] @Nullable [] atEnd) {
    int[] held = new int[graph.frameSlots];
    Arrays.fill(held, UNKNOWN);
    boolean first = true;
    for (Block predecessor : block.predecessors) {
      int[] incoming = atEnd[predecessor.index];
      if (incoming != null) {
        for (int slot = 0; slot < held.length; slot++) {
          held[slot] = first || held[slot] == incoming[slot] ? incoming[slot] : UNKNOWN;
        }
        first = false;
      }
    }
    return held;
  }

  /** Notes which slots a safepoint must store, and updates {@code held} to after it. */
  private static void pass(RootMap roots, boolean always, int[] held) {
    for (int slot = 0; slot < roots.slots().size(); slot++) {
      Node value = roots.slots().get(slot);
      int wanted = value == null ? CLEAR : value.id;
      boolean stale = held[slot] != wanted;
      roots.stale().set(slot, stale);
      held[slot] = always || !stale ? wanted : UNKNOWN;
    }
    // The callee's frame starts where this one's exposed part ends.
    Arrays.fill(held, roots.slots().size(), held.length, UNKNOWN);
  }
}
