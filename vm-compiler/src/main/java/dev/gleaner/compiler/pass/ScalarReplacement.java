package dev.gleaner.compiler.pass;

import static org.objectweb.asm.Opcodes.I2B;
import static org.objectweb.asm.Opcodes.I2C;
import static org.objectweb.asm.Opcodes.I2S;

import dev.gleaner.compiler.ir.Assembler;
import dev.gleaner.compiler.ir.Block;
import dev.gleaner.compiler.ir.Dominators;
import dev.gleaner.compiler.ir.Graph;
import dev.gleaner.compiler.ir.Kind;
import dev.gleaner.compiler.ir.Node;
import dev.gleaner.compiler.ir.Op;
import dev.gleaner.compiler.ir.Storage;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Turns the fields of objects that do not escape into SSA values. Those that are references are
 * then rooted like any other, and take the object's place in fences and preserve regions.
 *
 * <p>A field with a negative offset is the compiler's own, and no part of the object.
 */
final class ScalarReplacement {
  /**
   * A field or an element.
   *
   * @param key its offset or its index
   * @param index its place in {@link #values}
   */
  private record Variable(Node object, int key, Storage storage, int index) {
    boolean isReferenceField() {
      return storage == Storage.REF && key >= 0;
    }
  }

  /** A slot of a preserve region that follows a variable. */
  private record Slot(PreserveRegion region, int name) {}

  private final Graph graph;
  private final Map<Node, PreserveRegion> regions;
  private final Map<Node, Map<Integer, Variable>> objects = new HashMap<>();
  private final List<Variable> variables = new ArrayList<>();
  private final List<List<Slot>> followers = new ArrayList<>();
  private final Map<Node, Block> homes = new HashMap<>();
  private final Assembler code;

  /** The variables' values at the node in hand. */
  private Node[] values = {};

  private ScalarReplacement(Graph graph, Map<Node, PreserveRegion> regions) {
    this.graph = graph;
    this.regions = regions;
    code = new Assembler(graph, graph.entry);
  }

  /** Replaces allocations, given with all their uses, and simplifies what that leaves. */
  static void run(Graph graph, Map<Node, List<Node>> uses, Map<Node, PreserveRegion> regions) {
    ScalarReplacement replacement = new ScalarReplacement(graph, regions);
    for (Map.Entry<Node, List<Node>> entry : uses.entrySet()) {
      replacement.findVariables(entry.getKey(), entry.getValue());
      graph.decide(entry.getKey(), "replaced by scalars", null);
    }
    replacement.rewrite();
    graph.clean();
    Folding.run(graph);
    RedundantChecks.run(graph);
  }

  private void findVariables(Node object, List<Node> uses) {
    Map<Integer, Variable> own = new LinkedHashMap<>();
    objects.put(object, own);
    for (Node use : uses) {
      // A field that is never written stays zero, and needs no variable.
      if ((use.op == Op.STORE_FIELD || use.op == Op.STORE_ELEMENT)
          && !own.containsKey(keyOf(use))) {
        variables.add(new Variable(object, keyOf(use), use.storage, variables.size()));
        followers.add(new ArrayList<>(0));
        own.put(keyOf(use), variables.getLast());
      }
    }
  }

  private static int keyOf(Node access) {
    return access.op == Op.LOAD_FIELD || access.op == Op.STORE_FIELD
        ? access.immediate
        : access.input(1).value.intValue();
  }

  private void rewrite() {
    Dominators dominators = new Dominators(graph);
    Node[][] atStart = new Node[graph.blocks.size()][];
    Node[][] atEnd = new Node[graph.blocks.size()][];
    for (Block block : graph.blocks) {
      boolean joins = block.predecessors.size() != 1;
      atStart[block.index] =
          joins ? addPhis(block, dominators) : atEnd[block.predecessors.getFirst().index];
      values = atStart[block.index].clone();
      List<Node> nodes = List.copyOf(block.nodes);
      block.nodes.clear();
      code.block = block;
      for (Node node : nodes) {
        rewrite(node);
      }
      atEnd[block.index] = values;
    }
    for (Block block : graph.blocks) {
      for (int i = 0; block.predecessors.size() > 1 && i < variables.size(); i++) {
        Node phi = atStart[block.index][i];
        for (int edge = 0; phi != null && edge < block.predecessors.size(); edge++) {
          phi.inputs.add(atEnd[block.predecessors.get(edge).index][i]);
        }
      }
    }
  }

  /** Gives every variable that exists here a phi. Cleaning drops those that are not needed. */
  private Node[] addPhis(Block block, Dominators dominators) {
    Node[] phis = new Node[variables.size()];
    for (Variable variable : variables) {
      Block home = homes.get(variable.object);
      if (home != null && dominators.dominates(home, block)) {
        phis[variable.index] = graph.node(Op.PHI, variable.storage.kind());
        block.phis.add(phis[variable.index]);
      }
    }
    return phis;
  }

  /** Appends what takes a node's place. */
  private void rewrite(Node node) {
    code.position = node.position;
    if (objects.containsKey(node)) {
      homes.put(node, code.block);
      for (Variable variable : variablesOf(node)) {
        values[variable.index] = graph.zero(variable.storage.kind());
      }
      return;
    }
    Node object = node.inputs.isEmpty() ? node : node.input(node.op == Op.PRESERVE ? 1 : 0);
    if (node.op == Op.IF && (objects.containsKey(object) || objects.containsKey(node.input(1)))) {
      // No other value can be this object.
      node.inputs.set(1, graph.constant(object == node.input(1) ? 0 : 1));
      node.inputs.set(0, graph.constant(0));
      code.place(node);
    } else if (objects.containsKey(object)) {
      replaceUse(node, object);
    } else {
      code.place(node);
    }
  }

  private void replaceUse(Node use, Node object) {
    switch (use.op) {
      case LOAD_FIELD, LOAD_ELEMENT -> {
        Variable variable = variableOf(use);
        use.replaceWith(variable == null ? graph.zero(use.kind) : values[variable.index]);
      }
      case STORE_FIELD, STORE_ELEMENT -> store(use, Objects.requireNonNull(variableOf(use)));
      case ARRAY_LENGTH -> use.replaceWith(object.input(0));
      case KEEP_ALIVE, PRESERVE -> {
        for (Variable variable : variablesOf(object)) {
          if (variable.isReferenceField()) {
            hold(use, variable);
          }
        }
      }
      case MATERIALIZE -> materialize(use, object);
      default -> {}
    }
  }

  private Collection<Variable> variablesOf(Node object) {
    return Objects.requireNonNull(objects.get(object)).values();
  }

  private @Nullable Variable variableOf(Node access) {
    return Objects.requireNonNull(objects.get(access.input(0))).get(keyOf(access));
  }

  private void store(Node store, Variable variable) {
    Node value = store.input(store.op == Op.STORE_FIELD ? 1 : 2);
    // The heap would cut a value down to the field's width.
    values[variable.index] =
        switch (variable.storage) {
          case BYTE -> code.add(Op.ARITHMETIC, Kind.INT, I2B, value);
          case CHAR -> code.add(Op.ARITHMETIC, Kind.INT, I2C, value);
          case SHORT -> code.add(Op.ARITHMETIC, Kind.INT, I2S, value);
          default -> value;
        };
    for (Slot slot : followers.get(variable.index)) {
      if (slot.region.contains(store)) {
        code.add(Op.PRESERVE, Kind.VOID, slot.name, slot.region.begin, value);
      }
    }
  }

  /** Repeats a fence or a preserve for one of its object's references. */
  private void hold(Node use, Variable variable) {
    Node copy = graph.copyWithoutInputs(use);
    if (use.op == Op.PRESERVE) {
      copy.immediate = copy.id;
      copy.inputs.add(use.input(0));
      PreserveRegion region = Objects.requireNonNull(regions.get(use.input(0)));
      followers.get(variable.index).add(new Slot(region, copy.id));
    }
    copy.inputs.add(values[variable.index]);
    code.add(copy);
  }

  /** The allocation ends a covered block, so the stores start the next. */
  private void materialize(Node use, Node object) {
    Node copy = code.add(graph.copyWithoutInputs(object));
    use.replaceWith(copy);
    for (Variable variable : variablesOf(object)) {
      if (variable.key >= 0) {
        Node store = graph.node(Op.STORE_FIELD, Kind.VOID, copy, values[variable.index]);
        store.storage = variable.storage;
        store.immediate = variable.key;
        code.block.successors.getFirst().nodes.addFirst(store);
      }
    }
  }
}
