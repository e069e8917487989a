package dev.gleaner.compiler.pass;

import dev.gleaner.compiler.ir.Graph;
import dev.gleaner.compiler.ir.Node;
import dev.gleaner.compiler.ir.Op;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps the objects that do not escape out of the heap. */
public final class EscapeAnalysis {
  /** Each round frees the objects that those of the round before referred to. */
  private static final int MAX_ROUNDS = 6;

  /** Bounds a round's phis, of which there is one for each field at each join. */
  private static final int MAX_PHIS = 50_000;

  private EscapeAnalysis() {}

  /** Replaces objects by scalars, except those that have a finalizer. */
  public static void run(Graph graph) {
    for (int round = 0; round < MAX_ROUNDS; round++) {
      Escapes escapes = new Escapes(graph);
      Map<Node, List<Node>> chosen = new LinkedHashMap<>();
      long phis = 0;
      for (Map.Entry<Node, List<Node>> entry : escapes.confined().entrySet()) {
        Node registration = registrationAmong(entry.getValue());
        long cost = (long) graph.blocks.size() * entry.getValue().size();
        if (registration != null) {
          graph.decide(entry.getKey(), "in the heap, for its finalizer", registration);
        } else if (phis + cost > MAX_PHIS) {
          graph.decide(entry.getKey(), "in the heap, since the method is too large", null);
        } else {
          phis += cost;
          chosen.put(entry.getKey(), entry.getValue());
        }
      }
      if (chosen.isEmpty()) {
        return;
      }
      ScalarReplacement.run(graph, chosen, escapes.regions);
    }
  }

  private static @Nullable Node registrationAmong(List<Node> uses) {
    for (Node use : uses) {
      if (use.op == Op.REGISTER_FINALIZER) {
        return use;
      }
    }
    return null;
  }
}
