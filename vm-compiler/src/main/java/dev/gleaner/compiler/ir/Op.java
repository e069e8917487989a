package dev.gleaner.compiler.ir;

/** What a {@link Node} does. Each comment gives its inputs, then its immediate if it has one. */
public enum Op {
  /** A number or null. Constants belong to no block. */
  CONSTANT(Effect.NONE),
  /** Immediate: the index. */
  PARAMETER(Effect.WRITES),
  /** One input for each predecessor, in order. */
  PHI(Effect.NONE),
  /** The exception that brought control to a handler. It comes first in its block. */
  CATCH(Effect.NONE),
  /** What {@code new} pushes, until its constructor is called. Only the parser sees one. */
  UNINITIALIZED(Effect.NONE),
  /** Operands. Immediate: the JVM's opcode. A divisor has been checked already. */
  ARITHMETIC(Effect.NONE),
  /** Reference. */
  NULL_CHECK(Effect.THROWS),
  /** Array. */
  ARRAY_LENGTH(Effect.NONE),
  /** Object. Immediate: the offset. */
  LOAD_FIELD(Effect.NONE),
  /** Object, value. Immediate: the offset. */
  STORE_FIELD(Effect.WRITES),
  /** Array, index, length. Checks the index. */
  LOAD_ELEMENT(Effect.THROWS),
  /** Array, index, value, length. Checks the index. */
  STORE_ELEMENT(Effect.THROWS),
  /** Immediate: the type id. */
  NEW(Effect.THROWS),
  /** Length. Immediate: the type id. */
  NEW_ARRAY(Effect.THROWS),
  /**
   * Object. If that became scalars, a new object with their values; otherwise the object itself.
   * Only finalizer inlining makes one, and it is gone before the next pass.
   */
  MATERIALIZE(Effect.THROWS),

  /** Reference. A use of it, and nothing else. */
  KEEP_ALIVE(Effect.WRITES),
  /** Opens a preserve region, and yields its token. */
  PRESERVE_BEGIN(Effect.THROWS),
  /**
   * Region, reference. Immediate: a node id that names the slot, which a later node may overwrite.
   */
  PRESERVE(Effect.WRITES),
  /** Token. */
  PRESERVE_END(Effect.THROWS),
  /**
   * Object, action; neither is null. Its callee takes the same two, runs the action, and throws
   * nothing.
   */
  REGISTER_FINALIZER(Effect.WRITES),

  /** The poll and stack check on entering a function. */
  ENTRY_POLL(Effect.THROWS),
  /** The stack check alone, where polls are turned off. It never stops for a pause. */
  STACK_CHECK(Effect.THROWS),
  LOOP_POLL(Effect.WRITES),
  /** Arguments. Its {@link HostCall} says what it may do. */
  CALL(Effect.THROWS),
  GOTO(Effect.WRITES),
  /** Two ints or references. Immediate: an {@code IF_ICMP} opcode. Successors: true, false. */
  IF(Effect.WRITES),
  /** Key. Successors: the distinct targets, the default first. */
  SWITCH(Effect.WRITES),
  /** The result, if there is one. */
  RETURN(Effect.WRITES),
  /** A host exception. */
  THROW(Effect.THROWS);

  final Effect effect;

  Op(Effect effect) {
    this.effect = effect;
  }

  public boolean endsBlock() {
    return compareTo(GOTO) >= 0;
  }
}
