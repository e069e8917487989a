package dev.gleaner.compiler.pass;

import dev.gleaner.compiler.ir.Block;
import dev.gleaner.compiler.ir.Dominators;
import dev.gleaner.compiler.ir.Effect;
import dev.gleaner.compiler.ir.Graph;
import dev.gleaner.compiler.ir.Node;
import dev.gleaner.compiler.ir.Op;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Drops null checks, array-length loads and other checks that an equal one dominates. */
public final class RedundantChecks {
  /** A node, and the block from which on it has succeeded. */
  private record Known(Node node, Block from) {}

  private RedundantChecks() {}

  public static void run(Graph graph) {
    Dominators dominators = new Dominators(graph);
    // Keyed by the first input, which leaves few candidates.
    Map<Node, List<Known>> known = new HashMap<>();
    boolean changed = false;
    for (Block block : graph.blocks) {
      for (Node node : block.nodes) {
        if (node.op != Op.NULL_CHECK
            && node.op != Op.ARRAY_LENGTH
            && node.effect() != Effect.CHECKS) {
          continue;
        }
        Node subject = node.input(0).current();
        List<Known> candidates = known.computeIfAbsent(subject, _ -> new ArrayList<>(2));
        Node earlier = evident(node, subject);
        for (int i = candidates.size() - 1; earlier == null && i >= 0; i--) {
          Known candidate = candidates.get(i);
          if (dominators.dominates(candidate.from, block) && isSame(candidate.node, node)) {
            earlier = candidate.node;
          }
        }
        if (earlier != null) {
          node.replaceWith(earlier);
          changed = true;
        } else {
          candidates.add(
              new Known(node, node == block.thrower() ? block.successors.getFirst() : block));
        }
      }
    }
    if (changed) {
      graph.clean();
    }
  }

  /** Returns what replaces a node whose outcome follows from its subject alone. */
  private static @Nullable Node evident(Node node, Node subject) {
    if (node.op == Op.ARRAY_LENGTH && subject.op == Op.NEW_ARRAY) {
      return subject.input(0);
    }
    return node.op == Op.NULL_CHECK && subject.nonNull ? subject : null;
  }

  private static boolean isSame(Node a, Node b) {
    if (a.op != b.op || a.call != b.call) {
      return false;
    }
    for (int i = 1; i < a.inputs.size(); i++) {
      if (a.input(i).current() != b.input(i).current()) {
        return false;
      }
    }
    return true;
  }
}
