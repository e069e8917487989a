package dev.gleaner.compiler.ir;

import org.objectweb.asm.Type;

/** The type of a value. Guest references are host ints, but the compiler must tell them apart. */
public enum Kind {
  VOID(Type.VOID_TYPE),
  INT(Type.INT_TYPE),
  LONG(Type.LONG_TYPE),
  FLOAT(Type.FLOAT_TYPE),
  DOUBLE(Type.DOUBLE_TYPE),
  REF(Type.INT_TYPE),
  /** A host exception on its way to or from a handler. */
  EXCEPTION(Type.getObjectType("dev/gleaner/compiler/runtime/GuestException"));

  @SuppressWarnings("ImmutableEnumChecker") // ASM's types are immutable.
  private final Type hostType;

  Kind(Type hostType) {
    this.hostType = hostType;
  }

  public static Kind of(Type guestType) {
    return Storage.of(guestType).kind();
  }

  public Type hostType() {
    return hostType;
  }

  /** Returns how many local variables or stack slots a value takes. */
  public int size() {
    return hostType.getSize();
  }
}
