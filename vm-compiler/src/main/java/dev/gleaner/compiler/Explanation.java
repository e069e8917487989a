package dev.gleaner.compiler;

import dev.gleaner.compiler.ir.Decision;
import dev.gleaner.compiler.ir.Graph;
import dev.gleaner.compiler.ir.Node;
import dev.gleaner.compiler.ir.Op;
import dev.gleaner.compiler.ir.SourceMethod;
import java.util.List;

/** Writes what the compiler makes of a method, and why. */
public final class Explanation implements Translator.Observer {
  private final StringBuilder text = new StringBuilder();
  private String listing = "";

  private Explanation() {}

  /** Returns the IR after each pass, then the frame, the polls and the passes' decisions. */
  public static String of(Translator translator, SourceMethod method) {
    Explanation explanation = new Explanation();
    explanation.text.append("=== ").append(method).append(" ===\n");
    explanation.summarize(translator.graphOf(method, explanation));
    return explanation.text.toString();
  }

  @Override
  public void after(String pass, Graph graph) {
    String before = listing;
    listing = graph.toString();
    text.append("\n--- after ").append(pass);
    text.append(listing.equals(before) ? ": no change ---\n" : " ---\n" + listing);
  }

  private void summarize(Graph graph) {
    text.append("\n--- summary ---\n");
    int slots = graph.frameSlots;
    text.append("frame: ").append(slots == 0 ? "none" : slots + (slots == 1 ? " slot" : " slots"));
    text.append("\npolls: ").append(graph.nodesWith(Op.ENTRY_POLL).size()).append(" at entry, ");
    text.append(graph.nodesWith(Op.LOOP_POLL).size()).append(" in loops\n");
    for (Op op : List.of(Op.NEW, Op.NEW_ARRAY, Op.REGISTER_FINALIZER)) {
      for (Node node : graph.nodesWith(op)) {
        if (!graph.decisions.containsKey(node)) {
          graph.decide(node, "left to the collector, since the pass for it did not run", null);
        }
      }
    }
    for (Decision decision : graph.decisions.values()) {
      text.append(decision).append('\n');
    }
  }
}
