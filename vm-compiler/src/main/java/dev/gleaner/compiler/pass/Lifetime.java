package dev.gleaner.compiler.pass;

import dev.gleaner.compiler.ir.Block;
import dev.gleaner.compiler.ir.Dominators;
import dev.gleaner.compiler.ir.Graph;
import dev.gleaner.compiler.ir.Node;
import dev.gleaner.compiler.ir.Op;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where one object of a clean graph is live once it may have a finalizer, and where it dies. */
final class Lifetime {
  /** A place before the node of some index, or at the end of a normal edge if there is a target. */
  record Death(Block block, int index, @Nullable Block target, boolean exceptional) {}

  private static final int UNUSED = -2;
  private static final int AT_START = -1;

  private final Graph graph;
  private final Block home;

  /** The index of each block's last use. */
  private final int[] lastUse;

  private final BitSet liveIn = new BitSet();

  /** The blocks at whose end a finalizer may have been registered. */
  private final BitSet registered = new BitSet();

  /** The blocks that no exception is needed to reach. */
  private final BitSet normal = new BitSet();

  /** The normal deaths. */
  final List<Death> deaths = new ArrayList<>();

  /** For each handler, the blocks that lose the object by throwing to it. */
  final Map<Block, List<Block>> abruptDeaths = new LinkedHashMap<>();

  Lifetime(Graph graph, Node object, Set<Node> uses) {
    this.graph = graph;
    lastUse = new int[graph.blocks.size()];
    Arrays.fill(lastUse, UNUSED);
    Block found = graph.entry;
    normal.set(graph.entry.index);
    List<Block> registering = new ArrayList<>();
    for (Block block : graph.blocks) {
      for (int i = 0; i < block.nodes.size(); i++) {
        Node node = block.nodes.get(i);
        found = node == object ? block : found;
        if (uses.contains(node)) {
          lastUse[block.index] = i;
          if (node.op == Op.REGISTER_FINALIZER) {
            registering.add(block);
          }
        }
      }
      for (int i = 0; normal.get(block.index) && i < block.successors.size(); i++) {
        normal.set(block.successors.get(i).index);
      }
    }
    home = found;
    for (Block block : registering) {
      registered.set(block.index);
      registered.or(reachedFrom(block));
    }
    extendToPostDominator();
    findLiveness();
    for (Block block : graph.blocks) {
      if (covers(block)) {
        findDeaths(block);
      }
    }
  }

  /** Returns the blocks that can run after this one, before the object is allocated anew. */
  private BitSet reachedFrom(Block start) {
    BitSet reached = new BitSet();
    Deque<Block> work = new ArrayDeque<>(start.exits());
    while (!work.isEmpty()) {
      Block block = work.pop();
      if (block != home && !reached.get(block.index)) {
        reached.set(block.index);
        work.addAll(block.exits());
      }
    }
    return reached;
  }

  /** Tells whether a node can run twice for one object. */
  boolean repeats(Node node) {
    for (Block block : graph.blocks) {
      if (block.nodes.contains(node)) {
        return reachedFrom(block).get(block.index);
      }
    }
    return false;
  }

  /** Keeps the object until the paths of its uses have met, so that it dies in one place. */
  private void extendToPostDominator() {
    List<Block> using = new ArrayList<>();
    for (Block block : graph.blocks) {
      if (lastUse[block.index] != UNUSED && normal.get(block.index)) {
        using.add(block);
      }
    }
    Block meeting = Dominators.post(graph).nearestCommon(using);
    if (meeting != null && meeting != home && new Dominators(graph).dominates(home, meeting)) {
      lastUse[meeting.index] = Math.max(lastUse[meeting.index], AT_START);
    }
  }

  private void findLiveness() {
    Deque<Block> work = new ArrayDeque<>();
    for (Block block : graph.blocks) {
      if (lastUse[block.index] != UNUSED) {
        work.add(block);
      }
    }
    while (!work.isEmpty()) {
      Block block = work.pop();
      if (block != home && !liveIn.get(block.index)) {
        liveIn.set(block.index);
        work.addAll(block.predecessors);
      }
    }
  }

  /** Tells whether the object may be live, with a finalizer, somewhere in a block. */
  boolean covers(Block block) {
    return registered.get(block.index) && (block == home || liveIn.get(block.index));
  }

  private void findDeaths(Block block) {
    int last = lastUse[block.index];
    boolean reachesEnd =
        last >= 0 && (last == block.nodes.size() - 1 || block.nodes.get(last) == block.thrower());
    for (Block exit : block.exits()) {
      reachesEnd |= liveIn.get(exit.index);
    }
    boolean exceptional = !normal.get(block.index);
    if (!reachesEnd) {
      deaths.add(new Death(block, last + 1, null, exceptional));
      return;
    }
    for (Block successor : block.successors) {
      if (!liveIn.get(successor.index)) {
        deaths.add(new Death(block, 0, successor, exceptional));
      }
    }
    if (block.handler != null && !liveIn.get(block.handler.index)) {
      abruptDeaths.computeIfAbsent(block.handler, _ -> new ArrayList<>()).add(block);
    }
  }
}
