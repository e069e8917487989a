package dev.gleaner.compiler.pass;

import dev.gleaner.compiler.ir.Block;
import dev.gleaner.compiler.ir.Comparisons;
import dev.gleaner.compiler.ir.Graph;
import dev.gleaner.compiler.ir.Kind;
import dev.gleaner.compiler.ir.Node;
import dev.gleaner.compiler.ir.Op;
import dev.gleaner.compiler.ir.Specializer;

/**
 * Uses what inlining and scalar replacement have brought to light: takes the branches that are
 * decided, and binds the calls and type checks whose subject has a known type.
 */
final class Folding {
  private Folding() {}

  /** Folds a clean graph, and leaves it clean. */
  static void run(Graph graph) {
    for (boolean changed = true; changed; ) {
      changed = false;
      for (Block block : graph.blocks) {
        for (Node node : block.nodes) {
          changed |= specialize(graph, node);
        }
        changed |= foldBranch(graph, block);
      }
      if (changed) {
        graph.clean();
      }
    }
  }

  private static boolean specialize(Graph graph, Node node) {
    Specializer specializer = node.specializer;
    if (specializer == null || !node.input(0).nonNull || node.input(0).exactType == Node.ANY_TYPE) {
      return false;
    }
    node.specializer = null;
    specializer.specialize(graph, node, node.input(0).exactType);
    return true;
  }

  private static boolean foldBranch(Graph graph, Block block) {
    Node test = block.terminator();
    Boolean outcome =
        test.op == Op.IF
            ? Comparisons.outcome(test.immediate, test.input(0).current(), test.input(1).current())
            : null;
    if (outcome != null) {
      block.successors.remove(outcome ? 1 : 0);
      block.nodes.set(block.nodes.size() - 1, graph.node(Op.GOTO, Kind.VOID));
    }
    return outcome != null;
  }
}
