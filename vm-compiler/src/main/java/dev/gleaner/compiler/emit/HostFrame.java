package dev.gleaner.compiler.emit;

import dev.gleaner.api.ObjectLayout;
import dev.gleaner.binding.Mutator;
import dev.gleaner.compiler.ir.Block;
import dev.gleaner.compiler.ir.Colouring;
import dev.gleaner.compiler.ir.Graph;
import dev.gleaner.compiler.ir.Liveness;
import dev.gleaner.compiler.ir.Node;
import dev.gleaner.compiler.ir.Op;
import java.util.BitSet;
import java.util.List;

/**
 * Where a method's values live in its host frame. A value whose only use follows it directly stays
 * on the operand stack, as part of that use's expression; the others share locals.
 */
final class HostFrame {
  static final int MUTATOR = 0;
  static final int TOP = 1;
  private static final int FIRST_VALUE = 3;

  /** The interpreter's overhead and a typical operand stack. */
  private static final int FIXED_BYTES = 128;

  private final Graph graph;
  private final int[] uses;
  private final BitSet nested = new BitSet();
  private final Colouring locals;
  private boolean hasSafepoint;

  HostFrame(Graph graph, Liveness liveness, Target target) {
    this.graph = graph;
    uses = new int[graph.nodeCount()];
    for (Block block : graph.blocks) {
      countUses(block);
    }
    BitSet wanted = new BitSet();
    for (Block block : graph.blocks) {
      for (int i = block.nodes.size() - 1; i >= 0; ) {
        i = nestOperands(block.nodes, i, target) - 1;
      }
    }
    for (int id = 0; id < uses.length; id++) {
      Op op = graph.nodeById(id).op;
      wanted.set(id, uses[id] > 0 && !nested.get(id) && op != Op.CATCH);
    }
    locals = new Colouring(graph, liveness, wanted, true);
  }

  /** A use that is no plain operand counts twice, which rules out nesting. */
  private void countUses(Block block) {
    for (Node phi : block.phis) {
      for (Node input : phi.inputs) {
        uses[input.id] += 2;
      }
    }
    for (Node node : block.nodes) {
      for (Node input : node.inputs) {
        uses[input.id]++;
      }
      if (node.call != null && node.call.receiver() != null) {
        uses[node.input(0).id]++;
      }
      if (node.roots != null) {
        hasSafepoint = true;
        for (Node root : node.roots.slots()) {
          if (root != null) {
            uses[root.id] += 2;
          }
        }
      }
    }
  }

  /** Nests what it can into the node at {@code index}, and returns where its expression starts. */
  private int nestOperands(List<Node> nodes, int index, Target target) {
    Node node = nodes.get(index);
    int start = index;
    if (!SlowPathStubs.isOpenCoded(node, target)) {
      for (int i = node.inputs.size() - 1; i >= 0 && start > 0; i--) {
        Node operand = node.input(i);
        // A reload would miss a reference that waits on the operand stack.
        if (operand == nodes.get(start - 1)
            && uses[operand.id] == 1
            && operand.op != Op.PARAMETER
            && operand.op != Op.CATCH
            && !(target.reloadsRoots() && operand.isSafepoint())) {
          nested.set(operand.id);
          start = nestOperands(nodes, start - 1, target);
        }
      }
    }
    return start;
  }

  boolean isNested(Node value) {
    return nested.get(value.id);
  }

  /** Returns a value's local, or a negative number if it has none. */
  int localOf(Node value) {
    if (value.op == Op.CATCH) {
      return exceptionLocal();
    }
    return locals.of(value) == Colouring.NONE ? -1 : FIRST_VALUE + locals.of(value);
  }

  int exceptionLocal() {
    return FIRST_VALUE + locals.count();
  }

  /** Returns what a call of this method adds to the top, or zero if nothing ever sees the top. */
  long charge() {
    int bytes =
        FIXED_BYTES + Long.BYTES * locals.count() + ObjectLayout.SLOT_BYTES * graph.frameSlots;
    return hasSafepoint ? Mutator.advance(0, bytes) : 0;
  }
}
