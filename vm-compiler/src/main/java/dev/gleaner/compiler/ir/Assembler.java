package dev.gleaner.compiler.ir;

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
    return object;
  }

  public Node newArray(int type, Storage element, Node length) {
    Node array = access(Op.NEW_ARRAY, Kind.REF, element, type, length);
    array.nonNull = true;
    return array;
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
