package dev.gleaner.compiler.pass;

import dev.gleaner.compiler.ir.Block;
import dev.gleaner.compiler.ir.Graph;
import dev.gleaner.compiler.ir.Node;
import dev.gleaner.compiler.ir.Op;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the objects of a clean graph that do not escape: those whose every use can do with the
 * values of their fields. One that is stored in another such object escapes until that is replaced.
 */
final class Escapes {
  /** The longest array that may become scalars. */
  private static final int MAX_LENGTH = 16;

  final Map<Node, PreserveRegion> regions;

  private final Graph graph;

  /** The uses of each object that may not escape. */
  private final Map<Node, List<Node>> uses = new LinkedHashMap<>();

  /** Examines the allocations, and records why those that escape do. */
  Escapes(Graph graph) {
    this.graph = graph;
    for (Block block : graph.blocks) {
      for (Node node : block.nodes) {
        if (node.op == Op.NEW
            || (node.op == Op.NEW_ARRAY && isBelow(node.input(0), MAX_LENGTH + 1))) {
          uses.put(node, new ArrayList<>());
        } else if (node.op == Op.NEW_ARRAY) {
          graph.decide(node, "in the heap, since its length is not a small constant", null);
        }
      }
    }
    regions = uses.isEmpty() ? Map.of() : PreserveRegion.findAll(graph);
    for (int i = 0; !uses.isEmpty() && i < graph.blocks.size(); i++) {
      examine(graph.blocks.get(i).phis);
      examine(graph.blocks.get(i).nodes);
    }
  }

  private void examine(List<Node> nodes) {
    for (Node use : nodes) {
      for (int i = 0; i < use.inputs.size(); i++) {
        Node object = use.input(i);
        List<Node> known = object.isAllocation() ? uses.get(object) : null;
        String why = known == null ? null : why(use, i, regions);
        if (why != null) {
          graph.decide(object, "in the heap, since it " + why, use);
          uses.remove(object);
        } else if (known != null) {
          known.add(use);
        }
      }
    }
  }

  /** Returns how a use makes one of its inputs escape, or null if it does not. */
  static @Nullable String why(Node use, int input, Map<Node, PreserveRegion> regions) {
    return switch (use.op) {
      case LOAD_FIELD, NULL_CHECK, ARRAY_LENGTH, IF, KEEP_ALIVE, MATERIALIZE -> null;
      case STORE_FIELD -> input == 0 ? null : "is stored in";
      case LOAD_ELEMENT, STORE_ELEMENT -> {
        if (input > 0) {
          yield "is stored in an array";
        }
        int length = use.input(0).input(0).value.intValue();
        yield isBelow(use.input(1), length) ? null : "has an index that is no constant in bounds";
      }
      case PRESERVE -> {
        PreserveRegion region = regions.get(use.input(0));
        if (region == null || !region.isLexical()) {
          yield "is preserved by a region that may outlast its block";
        }
        yield region.isFinal(use) ? null : "is preserved through a field that changes";
      }
      case REGISTER_FINALIZER -> input == 0 ? null : "is a finalizer's action";
      case PHI -> "meets another reference where paths join";
      case RETURN -> "is returned";
      default ->
          use.label != null ? "goes to" : use.mayLock ? "is locked" : "is needed by the runtime";
    };
  }

  private static boolean isBelow(Node number, int bound) {
    return number.isConstant() && number.value.intValue() >= 0 && number.value.intValue() < bound;
  }

  /** Returns the allocations that do not escape, finalizers aside, each with its uses in order. */
  Map<Node, List<Node>> confined() {
    return uses;
  }
}
