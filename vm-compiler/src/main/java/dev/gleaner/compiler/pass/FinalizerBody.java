package dev.gleaner.compiler.pass;

import dev.gleaner.compiler.ir.Block;
import dev.gleaner.compiler.ir.Graph;
import dev.gleaner.compiler.ir.Node;
import dev.gleaner.compiler.ir.Op;
import dev.gleaner.compiler.ir.SourceMethod;
import dev.gleaner.compiler.parse.Parser;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The code of one registration's action, ready to be copied to where its object dies.
 *
 * @param graph takes the object and the action, and throws nothing
 */
record FinalizerBody(Node registration, Graph graph) {
  /** How many methods are read to show that an action takes no lock. */
  private static final int MAX_CALLEES = 24;

  /** Returns the body, or null after recording in {@code caller} why it cannot be inlined. */
  static @Nullable FinalizerBody of(Graph caller, Node registration) {
    if (registration.input(1).exactType == Node.ANY_TYPE) {
      caller.decide(registration, "registered, since the class of its action is not known", null);
      return null;
    }
    Graph graph = Parser.parse(Objects.requireNonNull(registration.callee));
    for (Node parameter : graph.parameters) {
      parameter.nonNull = true;
      parameter.exactType = registration.input(parameter.immediate).exactType;
    }
    Folding.run(graph);
    Inlining.run(graph, graph.parameters);
    RedundantChecks.run(graph);
    EscapeAnalysis.run(graph);

    Node lock = findLock(graph, new HashSet<>());
    if (lock != null) {
      String verdict = lock.label == null ? "takes a lock" : "may take a lock in";
      caller.decide(registration, "registered, since its action " + verdict, lock);
      return null;
    }
    Node escape = findEscape(graph, graph.parameters.getFirst());
    if (escape != null) {
      caller.decide(registration, "registered, since its action lets the object escape", escape);
      return null;
    }
    return new FinalizerBody(registration, graph);
  }

  private static @Nullable Node findLock(Graph graph, Set<SourceMethod> read) {
    for (Node call : graph.nodesWith(Op.CALL)) {
      SourceMethod callee = call.callee;
      if (call.mayLock
          || (callee != null
              && read.add(callee)
              && (read.size() > MAX_CALLEES || findLock(Parser.parse(callee), read) != null))) {
        return call;
      }
    }
    return null;
  }

  private static @Nullable Node findEscape(Graph graph, Node object) {
    for (Block block : graph.blocks) {
      for (List<Node> nodes : List.of(block.phis, block.nodes)) {
        for (Node use : nodes) {
          int input = use.inputs.lastIndexOf(object);
          if (input >= 0
              && (use.op == Op.REGISTER_FINALIZER || Escapes.why(use, input, Map.of()) != null)) {
            return use;
          }
        }
      }
    }
    return null;
  }

  int size() {
    int size = 0;
    for (Block block : graph.blocks) {
      size += block.nodes.size();
    }
    return size;
  }
}
