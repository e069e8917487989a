package dev.gleaner.compiler.ir;

import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * The runtime's part in translation: it turns each instruction that names a class or a member into
 * nodes. What cannot be linked must become a node that throws when it is reached.
 *
 * <p>A linker runs with no mutator, while roots may be unstored. It must neither touch the guest's
 * heap nor wait for a collection. Methods that yield nothing return a node of kind {@code VOID}.
 */
public interface Linker {
  /** Loads a string, a class, or a dynamic constant. */
  Node constant(Assembler code, Object value);

  /** Reads or writes a field. The operands are the object, if any, then the value, if any. */
  Node field(Assembler code, FieldInsnNode access, Node[] operands);

  Node invoke(Assembler code, MethodInsnNode call, Node[] arguments);

  Node invokeDynamic(Assembler code, InvokeDynamicInsnNode call, Node[] arguments);

  /** Does what {@code new} does before it allocates: checks the class, and initializes it. */
  void prepareNew(Assembler code, String className);

  /** Allocates an object, just before its constructor is called. */
  Node newObject(Assembler code, String className);

  /** Allocates an array, and as many levels of nested arrays as there are further lengths. */
  Node newArray(Assembler code, String descriptor, Node[] lengths);

  Node instanceOf(Assembler code, Node object, String className);

  void checkCast(Assembler code, Node object, String className);

  /**
   * Checks that an array accepts a value. An index out of bounds is left for the store to report.
   */
  void checkStore(Assembler code, Node array, Node index, Node value);

  void monitorEnter(Assembler code, Node object);

  /** Leaves a monitor. It must not throw. */
  void monitorExit(Assembler code, Node object);

  /** Returns the host exception that carries a guest's throwable, which is not null. */
  Node wrap(Assembler code, Node throwable);

  /** Returns the guest's throwable for a host exception. It must not throw. */
  Node unwrap(Assembler code, Node exception);
}
