package dev.gleaner.compiler.ir;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An instruction, and the SSA value that it defines. */
public final class Node {
  /** Stands for a type that is not known. */
  public static final int ANY_TYPE = -1;

  /** Unique in its graph, and small, so that analyses can index by it. */
  public final int id;

  public final Op op;
  public final Kind kind;
  public final List<Node> inputs;

  /** What {@link Op} says. */
  public int immediate;

  /** A constant's value. */
  public Number value = 0;

  /** What a field or element access moves, or what a new array holds. */
  public Storage storage = Storage.VOID;

  /** A switch's keys, rising, each with the index of its successor. */
  public Map<Integer, Integer> cases = Map.of();

  /** The host method that does the work. Lowering gives one to every node that needs one. */
  public @Nullable HostCall call;

  /** The guest method of a call that is bound statically and may be inlined. */
  public @Nullable SourceMethod callee;

  public @Nullable Position position;

  /** What the runtime calls the method or class that this names, for listings. */
  public @Nullable Object label;

  /** How to simplify this node, once the exact type of its first input is known. */
  public @Nullable Specializer specializer;

  /** Whether this takes a lock, or calls code that the compiler cannot see and that might. */
  public boolean mayLock;

  public boolean nonNull;

  /** The type id of the object, if this is a reference that can have only one. */
  public int exactType = ANY_TYPE;

  /** Whether this object is immutable and has no identity to speak of, so a copy is as good. */
  public boolean valueBased;

  /** Whether this store has lost its barrier because its object is fresh. */
  public boolean initializes;

  /** Set on each safepoint by root placement. */
  public @Nullable RootMap roots;

  @Nullable Node replacement;

  Node(int id, Op op, Kind kind, Node... inputs) {
    this.id = id;
    this.op = op;
    this.kind = kind;
    this.inputs = new ArrayList<>(Arrays.asList(inputs));
  }

  /** Takes over all that another node says besides its inputs. */
  void copyAttributes(Node other) {
    immediate = other.immediate;
    storage = other.storage;
    cases = other.cases;
    call = other.call;
    callee = other.callee;
    position = other.position;
    label = other.label;
    specializer = other.specializer;
    mayLock = other.mayLock;
    nonNull = other.nonNull;
    exactType = other.exactType;
    valueBased = other.valueBased;
  }

  public Node input(int index) {
    return inputs.get(index);
  }

  public boolean isConstant() {
    return op == Op.CONSTANT;
  }

  /** Tells whether this is a reference that a collection needs to know about. */
  public boolean isReference() {
    return kind == Kind.REF && op != Op.CONSTANT;
  }

  public boolean isAllocation() {
    return op == Op.NEW || op == Op.NEW_ARRAY;
  }

  public Effect effect() {
    return call != null ? call.effect() : op.effect;
  }

  public boolean canThrow() {
    return effect() == Effect.THROWS || effect() == Effect.CHECKS;
  }

  public boolean isSafepoint() {
    return call != null
        ? call.isSafepoint()
        : isAllocation() || op == Op.ENTRY_POLL || op == Op.STACK_CHECK || op == Op.LOOP_POLL;
  }

  /** Tells whether this is a safepoint on every execution, and not just on a slow path. */
  public boolean isFullSafepoint() {
    return call != null && call.isSafepoint() && call.slowPath() == null;
  }

  /** Has {@link Graph#clean} drop this node, and give its uses to {@code other}. */
  public void replaceWith(Node other) {
    replacement = other;
  }

  /** Returns the node that stands for this one, after all replacements. */
  public Node current() {
    Node node = this;
    while (node.replacement != null) {
      node = node.replacement;
    }
    if (node != this) {
      replacement = node;
    }
    return node;
  }

  @Override
  public String toString() {
    return !isConstant() ? "v" + id : kind == Kind.REF ? "null" : value.toString();
  }
}
