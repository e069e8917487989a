package dev.gleaner.compiler.ir;

import static org.objectweb.asm.Opcodes.IF_ICMPEQ;
import static org.objectweb.asm.Opcodes.IF_ICMPGE;
import static org.objectweb.asm.Opcodes.IF_ICMPGT;
import static org.objectweb.asm.Opcodes.IF_ICMPLT;
import static org.objectweb.asm.Opcodes.IF_ICMPNE;

import org.jspecify.annotations.Nullable;

/** The comparisons of an {@link Op#IF}. */
public final class Comparisons {
  private Comparisons() {}

  /** Returns whether a comparison holds, or null if that depends on the run. */
  public static @Nullable Boolean outcome(int opcode, Node left, Node right) {
    if (left.kind == Kind.REF
        && ((left.nonNull && right.isConstant()) || (right.nonNull && left.isConstant()))) {
      return opcode == IF_ICMPNE;
    }
    if (!left.isConstant() || !right.isConstant()) {
      return null;
    }
    int order = Integer.compare(left.value.intValue(), right.value.intValue());
    return switch (opcode) {
      case IF_ICMPEQ -> order == 0;
      case IF_ICMPNE -> order != 0;
      case IF_ICMPLT -> order < 0;
      case IF_ICMPGE -> order >= 0;
      case IF_ICMPGT -> order > 0;
      default -> order <= 0;
    };
  }
}
