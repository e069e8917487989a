package dev.gleaner.compiler.ir;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.util.Printer;

/** One method in SSA form. Passes edit it freely, and end with {@link #clean}. */
public final class Graph {
  public final Block entry = new Block();
  public final List<Node> parameters = new ArrayList<>();
  public final Kind returnKind;

  /** The reachable blocks in reverse postorder, as of the last {@link #clean}. */
  public List<Block> blocks = List.of();

  /** The shadow-stack slots that this method uses at most, once roots are placed. */
  public int frameSlots;

  /** What the passes last decided about each allocation, region and finalizer. */
  public final Map<Node, Decision> decisions = new LinkedHashMap<>();

  private final List<Node> nodesById = new ArrayList<>();
  private final Map<Number, Node> constants = new HashMap<>();
  private final Node nullConstant;

  public Graph(Kind returnKind) {
    this.returnKind = returnKind;
    nullConstant = node(Op.CONSTANT, Kind.REF);
  }

  /** Makes a node that is in no block yet. */
  public Node node(Op op, Kind kind, Node... inputs) {
    Node node = new Node(nodesById.size(), op, kind, inputs);
    nodesById.add(node);
    return node;
  }

  /** Makes a node like one of any graph, with no inputs and in no block yet. */
  public Node copyWithoutInputs(Node original) {
    Node copy = node(original.op, original.kind);
    copy.copyAttributes(original);
    return copy;
  }

  /** Returns the nodes of one kind, in reverse postorder. */
  public List<Node> nodesWith(Op op) {
    List<Node> found = new ArrayList<>(0);
    for (Block block : blocks) {
      for (Node node : block.nodes) {
        if (node.op == op) {
          found.add(node);
        }
      }
    }
    return found;
  }

  /** Records what was decided about a node, and which other, if any, is the reason. */
  public void decide(Node subject, String verdict, @Nullable Node reason) {
    decisions.put(subject, new Decision(subject, verdict, reason));
  }

  public Node nodeById(int id) {
    return nodesById.get(id);
  }

  /** Returns one more than the highest id. */
  public int nodeCount() {
    return nodesById.size();
  }

  /** Returns the one node for an {@code Integer}, {@code Long}, {@code Float} or {@code Double}. */
  public Node constant(Number value) {
    Node node = constants.get(value);
    if (node == null) {
      Kind kind =
          value instanceof Integer
              ? Kind.INT
              : value instanceof Long
                  ? Kind.LONG
                  : value instanceof Float ? Kind.FLOAT : Kind.DOUBLE;
      node = node(Op.CONSTANT, kind);
      node.value = value;
      constants.put(value, node);
    }
    return node;
  }

  /** Returns zero or null, or for {@code VOID} a node that stands for no value. */
  public Node zero(Kind kind) {
    return switch (kind) {
      case INT -> constant(0);
      case LONG -> constant(0L);
      case FLOAT -> constant(0f);
      case DOUBLE -> constant(0d);
      case REF -> nullConstant;
      case VOID, EXCEPTION -> node(Op.CONSTANT, kind);
    };
  }

  /** Ends a block with a jump. The caller extends the target's phis. */
  public void jump(Block from, Block to) {
    from.nodes.add(node(Op.GOTO, Kind.VOID));
    from.addSuccessor(to);
  }

  /**
   * Applies replacements; drops unreachable blocks, needless handlers, redundant phis and dead
   * nodes; joins blocks that follow each other; and orders the rest.
   */
  public void clean() {
    order();
    for (Block block : blocks) {
      for (int i = block.predecessors.size() - 1; i >= 0; i--) {
        if (!contains(block.predecessors.get(i))) {
          block.removePredecessor(i);
        }
      }
    }
    replaceRedundantPhis();
    dropDeadNodes();
    joinBlocks();
  }

  /** Tells whether a block was reachable at the last {@link #clean}. */
  public boolean contains(Block block) {
    return block.index >= 0 && block.index < blocks.size() && blocks.get(block.index) == block;
  }

  /** Finds the reachable blocks, by a depth-first search with a stack of its own. */
  public void order() {
    List<Block> postorder = new ArrayList<>();
    Map<Block, Iterator<Block>> unvisited = new HashMap<>();
    Deque<Block> path = new ArrayDeque<>();
    path.push(entry);
    while (!path.isEmpty()) {
      Block block = path.getFirst();
      Iterator<Block> exits = unvisited.get(block);
      if (exits == null) {
        dropNeedlessHandler(block);
        exits = block.exits().iterator();
        unvisited.put(block, exits);
      }
      if (!exits.hasNext()) {
        postorder.add(path.pop());
      } else {
        Block exit = exits.next();
        if (!unvisited.containsKey(exit)) {
          path.push(exit);
        }
      }
    }
    Collections.reverse(postorder);
    setBlocks(postorder);
  }

  private static void dropNeedlessHandler(Block block) {
    Node thrower = block.thrower();
    if (block.handler != null && (thrower == null || thrower.replacement != null)) {
      block.handler.removePredecessor(block.handler.predecessors.indexOf(block));
      block.handler = null;
    }
  }

  private void setBlocks(List<Block> ordered) {
    blocks = ordered;
    for (int i = 0; i < ordered.size(); i++) {
      ordered.get(i).index = i;
    }
  }

  private void replaceRedundantPhis() {
    for (boolean changed = true; changed; ) {
      changed = false;
      for (Block block : blocks) {
        for (Node phi : block.phis) {
          if (phi.replacement == null) {
            phi.replacement = soleInput(phi);
            changed |= phi.replacement != null;
          }
        }
      }
    }
  }

  private static @Nullable Node soleInput(Node phi) {
    Node sole = null;
    for (Node input : phi.inputs) {
      Node value = input.current();
      if (value != phi && value != sole) {
        if (sole != null) {
          return null;
        }
        sole = value;
      }
    }
    return sole;
  }

  private void dropDeadNodes() {
    boolean[] live = new boolean[nodeCount()];
    List<Node> work = new ArrayList<>();
    for (Block block : blocks) {
      for (Node node : block.nodes) {
        if (node.replacement == null && node.effect() != Effect.NONE) {
          live[node.id] = true;
          work.add(node);
        }
      }
    }
    while (!work.isEmpty()) {
      List<Node> inputs = work.removeLast().inputs;
      for (int i = 0; i < inputs.size(); i++) {
        Node input = inputs.get(i).current();
        inputs.set(i, input);
        if (!live[input.id]) {
          live[input.id] = true;
          work.add(input);
        }
      }
    }
    Predicate<Node> dead = node -> !live[node.id];
    for (Block block : blocks) {
      block.phis.removeIf(dead);
      block.nodes.removeIf(dead);
    }
  }

  private void joinBlocks() {
    List<Block> kept = new ArrayList<>();
    for (Block block : blocks) {
      if (block.nodes.isEmpty()) {
        continue;
      }
      kept.add(block);
      while (block.handler == null && block.terminator().op == Op.GOTO) {
        Block next = block.successors.getFirst();
        if (next.predecessors.size() > 1 || (next.handler != null && block.canThrow())) {
          break;
        }
        block.nodes.removeLast();
        block.successors.clear();
        next.moveTail(0, block);
      }
    }
    setBlocks(kept);
  }

  private static String immediateOf(Node node) {
    if (node.op == Op.ARITHMETIC || node.op == Op.IF) {
      return " " + Printer.OPCODES[node.immediate].toLowerCase(Locale.ROOT);
    }
    return node.immediate == 0 || node.label != null ? "" : " #" + node.immediate;
  }

  /** Lists the blocks and their nodes, with the roots of each safepoint. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    for (Block block : blocks) {
      text.append(block).append(": from ").append(block.predecessors);
      text.append(" to ").append(block.successors);
      text.append(block.handler == null ? "\n" : " or " + block.handler + "\n");
      for (List<Node> nodes : List.of(block.phis, block.nodes)) {
        for (Node node : nodes) {
          text.append(node.kind == Kind.VOID ? "  " : "  " + node + " = ");
          text.append(node.op.name().toLowerCase(Locale.ROOT));
          text.append(
              node.call == null || node.call.name().equals("run") ? "" : " " + node.call.name());
          text.append(node.label == null ? "" : " " + node.label);
          text.append(immediateOf(node)).append(' ').append(node.inputs);
          text.append(node.roots == null ? "\n" : " roots " + node.roots.slots() + "\n");
        }
      }
    }
    return text.toString();
  }
}
