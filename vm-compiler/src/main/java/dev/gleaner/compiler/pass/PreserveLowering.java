package dev.gleaner.compiler.pass;

import dev.gleaner.compiler.ir.Graph;
import dev.gleaner.compiler.ir.Kind;
import dev.gleaner.compiler.ir.Node;
import dev.gleaner.compiler.ir.Op;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Turns preserve regions into inline stores to the mutator's preserve stack. A slot that only ever
 * holds null goes, and so does a region that is left with none.
 */
public final class PreserveLowering {
  private PreserveLowering() {}

  public static void run(Graph graph) {
    Map<Node, PreserveRegion> regions = PreserveRegion.findAll(graph);
    List<Node> ends = graph.nodesWith(Op.PRESERVE_END);
    for (Node end : ends) {
      end.call = Lowering.LIFETIMES.call("endPreserve", end.effect());
    }
    for (PreserveRegion region : regions.values()) {
      int slots = lowerStores(graph, region);
      if (slots == 0 && nestsProperly(region, regions, ends)) {
        graph.decide(region.begin, "dropped, since it holds nothing in the heap", null);
        region.begin.replaceWith(graph.zero(Kind.INT));
        region.ends.forEach(end -> end.replaceWith(region.begin));
      } else {
        graph.decide(region.begin, slots == 1 ? "1 slot" : slots + " slots", null);
        region.begin.call = Lowering.LIFETIMES.call("beginPreserve", region.begin.effect());
        region.begin.inputs.add(graph.constant(slots));
      }
    }
    if (!regions.isEmpty()) {
      graph.clean();
    }
  }

  /** Numbers the slots that are needed, and returns how many there are. */
  private static int lowerStores(Graph graph, PreserveRegion region) {
    Map<Integer, Integer> slots = new HashMap<>();
    for (Node store : region.stores) {
      if (!store.input(1).isConstant()) {
        slots.putIfAbsent(store.immediate, slots.size());
      }
    }
    for (Node store : region.stores) {
      Integer slot = slots.get(store.immediate);
      if (slot == null) {
        store.replaceWith(region.begin);
      } else {
        store.call = Lowering.LIFETIMES.call("preserve", store.effect());
        store.inputs.add(graph.constant(slot));
      }
    }
    return slots.size();
  }

  /** Without its frame a region cannot report misuse, so this method must be free of that. */
  private static boolean nestsProperly(
      PreserveRegion region, Map<Node, PreserveRegion> regions, List<Node> ends) {
    for (Node end : ends) {
      if (region.contains(end) && end.input(0) != region.begin && !region.contains(end.input(0))) {
        return false;
      }
    }
    for (PreserveRegion other : regions.values()) {
      if (region.contains(other.begin)
          && !(other.isLexical() && other.ends.stream().allMatch(region::contains))) {
        return false;
      }
    }
    return region.isLexical();
  }
}
