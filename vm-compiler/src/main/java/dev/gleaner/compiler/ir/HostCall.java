package dev.gleaner.compiler.ir;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * A host method that compiled code calls.
 *
 * @param hidden the arguments that come before the node's inputs
 * @param slowPath if present, this method is only the fast path: when it returns zero or false, the
 *     slow path gets the same inputs, as a safepoint, and its result counts instead. Roots are then
 *     stored on the slow path alone.
 * @param receiver if present, this is an instance method, and {@code receiver} turns the node's
 *     first input into the host object to call it on
 */
public record HostCall(
    int opcode,
    String owner,
    String name,
    String descriptor,
    Hidden hidden,
    Effect effect,
    @Nullable HostCall slowPath,
    @Nullable HostCall receiver) {

  /** The hidden arguments of a call. */
  public enum Hidden {
    NONE,
    MUTATOR,
    /** The mutator and the shadow stack's top. Unless this is a fast path, it is a safepoint. */
    MUTATOR_AND_TOP
  }

  /** Describes a static method. */
  public static HostCall of(
      String owner, String name, String descriptor, Hidden hidden, Effect effect) {
    return new HostCall(Opcodes.INVOKESTATIC, owner, name, descriptor, hidden, effect, null, null);
  }

  /** Returns this as the fast path of {@code slow}, with the effect of that. */
  public HostCall orElse(HostCall slow) {
    return new HostCall(opcode, owner, name, descriptor, hidden, slow.effect, slow, null);
  }

  public boolean isSafepoint() {
    return slowPath != null || hidden == Hidden.MUTATOR_AND_TOP;
  }

  public void emit(MethodVisitor code) {
    code.visitMethodInsn(opcode, owner, name, descriptor, opcode == Opcodes.INVOKEINTERFACE);
  }
}
