package dev.gleaner.compiler.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Appends nodes to a graph, and gives each that can throw its edge to the current handler. */
public final class Assembler {
  public final Graph graph;

  /** Where the next node goes. */
  public Block block;

  public @Nullable Position position;

  /** Gives a block that ends by throwing its handler; null where exceptions leave the method. */
  public @Nullable Consumer<Block> catcher;

  public Assembler(Graph graph, Block block) {
    this.graph = graph;
    this.block = block;
  }

  public Node add(Node node) {
    node.position = position;
    return place(node);
  }

  /** Appends a node that keeps the position that it has. */
  public Node place(Node node) {
    if (catcher == null || !node.canThrow()) {
      block.nodes.add(node);
      return node;
    }
    if (block.canThrow()) {
      startBlock();
    }
    block.nodes.add(node);
    catcher.accept(block);
    if (!node.op.endsBlock()) {
      startBlock();
    }
    return node;
  }

  private void startBlock() {
    Block next = new Block();
    graph.jump(block, next);
    block = next;
  }

  public Node add(Op op, Kind kind, int immediate, Node... inputs) {
    Node node = graph.node(op, kind, inputs);
    node.immediate = immediate;
    return add(node);
  }

  public Node constant(Number value) {
    return graph.constant(value);
  }

  public Node call(HostCall call, Kind result, Node... arguments) {
    Node node = graph.node(Op.CALL, result, arguments);
    node.call = call;
    return add(node);
  }

  public void nullCheck(Node reference) {
    if (!reference.nonNull) {
      add(Op.NULL_CHECK, Kind.VOID, 0, reference);
    }
  }

  public Node arrayLength(Node array) {
    nullCheck(array);
    return add(Op.ARRAY_LENGTH, Kind.INT, 0, array);
  }

  /** Reads a field of an object that is known not to be null. */
  public Node loadField(Storage storage, Node object, int offset) {
    return access(Op.LOAD_FIELD, storage.kind(), storage, offset, object);
  }

  /** Writes a field of an object that is known not to be null. */
  public Node storeField(Storage storage, Node object, int offset, Node value) {
    return access(Op.STORE_FIELD, Kind.VOID, storage, offset, object, value);
  }

  public Node loadElement(Storage storage, Node array, Node index) {
    return access(Op.LOAD_ELEMENT, storage.kind(), storage, 0, array, index, arrayLength(array));
  }

  public Node storeElement(Storage storage, Node array, Node index, Node value) {
    return access(Op.STORE_ELEMENT, Kind.VOID, storage, 0, array, index, value, arrayLength(array));
  }

  public Node newObject(int type) {
    Node object = add(Op.NEW, Kind.REF, type);
    object.nonNull = true;
    object.exactType = type;
    return object;
  }

  public Node newArray(int type, Storage element, Node length) {
    Node array = access(Op.NEW_ARRAY, Kind.REF, element, type, length);
    array.nonNull = true;
    array.exactType = type;
    return array;
  }

  /** Opens a preserve region for one object, and returns its token. */
  public Node beginPreserve(Node object) {
    Node region = add(Op.PRESERVE_BEGIN, Kind.INT, 0);
    add(Op.PRESERVE, Kind.VOID, region.id, region, object);
    return region;
  }

  /** Ends the block with a jump, and goes on at its target, which has no phis. */
  public void continueAt(Block target) {
    graph.jump(block, target);
    block = target;
  }

  /**
   * Appends a copy of a clean graph that returns nothing and lets no exception out, with these
   * values for its parameters.
   */
  public void splice(Graph body, Node... arguments) {
    Node[] copies = new Node[body.nodeCount()];
    for (int id = 0; id < copies.length; id++) {
      Node node = body.nodeById(id);
      copies[id] =
          switch (node.op) {
            case CONSTANT -> node.kind == Kind.REF ? graph.zero(Kind.REF) : constant(node.value);
            case PARAMETER -> arguments[node.immediate];
            default -> graph.copyWithoutInputs(node);
          };
    }
    List<Block> blocks = new ArrayList<>();
    for (int i = 0; i < body.blocks.size(); i++) {
      blocks.add(new Block());
    }
    graph.jump(block, blocks.getFirst());
    block = new Block();
    for (Block original : body.blocks) {
      Block copy = blocks.get(original.index);
      copyNodes(original.phis, copy.phis, copies);
      copyNodes(original.nodes, copy.nodes, copies);
      original.predecessors.forEach(from -> copy.predecessors.add(blocks.get(from.index)));
      original.successors.forEach(to -> copy.successors.add(blocks.get(to.index)));
      copy.handler = original.handler == null ? null : blocks.get(original.handler.index);
      if (copy.terminator().op == Op.RETURN) {
        copy.nodes.removeLast();
        graph.jump(copy, block);
      }
    }
  }

  private static void copyNodes(List<Node> originals, List<Node> target, Node[] copies) {
    for (Node original : originals) {
      if (original.op != Op.PARAMETER) {
        Node copy = copies[original.id];
        original.inputs.forEach(input -> copy.inputs.add(copies[input.id]));
        if (original.op == Op.PRESERVE) {
          copy.immediate = copies[original.immediate].id;
        }
        target.add(copy);
      }
    }
  }

  private Node access(Op op, Kind kind, Storage storage, int immediate, Node... inputs) {
    Node node = add(op, kind, immediate, inputs);
    node.storage = storage;
    return node;
  }

  /**
   * Ends the block with a comparison, continues where it is false, and returns where it is true.
   */
  public Block branch(int opcode, Node left, Node right) {
    add(Op.IF, Kind.VOID, opcode, left, right);
    Block taken = new Block();
    Block notTaken = new Block();
    block.addSuccessor(taken);
    block.addSuccessor(notTaken);
    block = notTaken;
    return taken;
  }
}
