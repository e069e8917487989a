package dev.gleaner.vm.classes;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ARRAYLENGTH;
import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.BIPUSH;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ICONST_5;
import static org.objectweb.asm.Opcodes.ICONST_M1;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.MONITORENTER;
import static org.objectweb.asm.Opcodes.MONITOREXIT;
import static org.objectweb.asm.Opcodes.SALOAD;
import static org.objectweb.asm.Opcodes.SASTORE;
import static org.objectweb.asm.Opcodes.SIPUSH;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/** Says what an instruction could not do and what was null, in the words that HotSpot uses. */
final class NullMessages {
  /** How many steps of an expression a message shows. */
  private static final int DETAIL = 5;

  /** The element types, in the order of the opcodes that load and store them. */
  private static final List<String> ELEMENTS =
      List.of("int", "long", "float", "double", "object", "byte/boolean", "char", "short");

  /** Traces each value to the instruction that made it, through casts and copies on the stack. */
  private static final class Origins extends SourceInterpreter {
    Origins() {
      super(ASM9);
    }

    @Override
    public SourceValue copyOperation(AbstractInsnNode instruction, SourceValue value) {
      return instruction instanceof VarInsnNode ? super.copyOperation(instruction, value) : value;
    }

    @Override
    public SourceValue unaryOperation(AbstractInsnNode instruction, SourceValue value) {
      return instruction.getOpcode() == CHECKCAST
          ? value
          : super.unaryOperation(instruction, value);
    }
  }

  private final MethodNode code;
  private final Frame<SourceValue>[] frames;

  NullMessages(GuestMethod method) {
    code = method.code();
    try {
      frames = new Analyzer<>(new Origins()).analyze(method.owner.name, code);
    } catch (AnalyzerException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Returns the message for the instruction at an index, or null if it uses no object. */
  @Nullable String at(int index) {
    AbstractInsnNode instruction = code.instructions.get(index);
    int opcode = instruction.getOpcode();
    if (opcode >= IALOAD && opcode <= SALOAD) {
      return "Cannot load from " + ELEMENTS.get(opcode - IALOAD) + " array" + cause(instruction, 1);
    } else if (opcode >= IASTORE && opcode <= SASTORE) {
      return "Cannot store to " + ELEMENTS.get(opcode - IASTORE) + " array" + cause(instruction, 2);
    } else if (instruction instanceof FieldInsnNode field) {
      return opcode == GETFIELD
          ? "Cannot read field \"" + field.name + "\"" + cause(instruction, 0)
          : "Cannot assign field \"" + field.name + "\"" + cause(instruction, 1);
    } else if (instruction instanceof MethodInsnNode call) {
      return "Cannot invoke \""
          + describe(call)
          + "\""
          + cause(call, Type.getArgumentCount(call.desc));
    }
    return switch (opcode) {
      case ARRAYLENGTH -> "Cannot read the array length" + cause(instruction, 0);
      case ATHROW -> "Cannot throw exception" + cause(instruction, 0);
      case MONITORENTER -> "Cannot enter synchronized block" + cause(instruction, 0);
      case MONITOREXIT -> "Cannot exit synchronized block" + cause(instruction, 0);
      default -> null;
    };
  }

  private String cause(AbstractInsnNode user, int depth) {
    String operand = operand(user, depth, DETAIL);
    String kind = origin(user, depth) instanceof MethodInsnNode ? "the return value of " : "";
    return operand == null ? "" : " because " + kind + "\"" + operand + "\" is null";
  }

  /** Returns the one instruction that made an operand, counted from the top of the stack. */
  private @Nullable AbstractInsnNode origin(AbstractInsnNode user, int depth) {
    Frame<SourceValue> frame = frames[code.instructions.indexOf(user)];
    Set<AbstractInsnNode> origins = frame.getStack(frame.getStackSize() - 1 - depth).insns;
    return origins.size() == 1 ? origins.iterator().next() : null;
  }

  /** Returns the expression that an operand came from, or null if it has no short one. */
  private @Nullable String operand(AbstractInsnNode user, int depth, int detail) {
    AbstractInsnNode origin = origin(user, depth);
    if (origin == null || detail == 0) {
      return null;
    }
    int opcode = origin.getOpcode();
    if (opcode >= ICONST_M1 && opcode <= ICONST_5) {
      return Integer.toString(opcode - ICONST_0);
    }
    return switch (opcode) {
      case ACONST_NULL -> "null";
      case BIPUSH, SIPUSH -> Integer.toString(((IntInsnNode) origin).operand);
      case ILOAD, ALOAD -> variable((VarInsnNode) origin, user);
      case IALOAD, AALOAD ->
          Objects.requireNonNullElse(operand(origin, 1, detail - 1), "...")
              + "["
              + Objects.requireNonNullElse(operand(origin, 0, detail), "...")
              + "]";
      case GETSTATIC ->
          describe(((FieldInsnNode) origin).owner) + "." + ((FieldInsnNode) origin).name;
      case GETFIELD -> {
        String holder = operand(origin, 0, detail - 1);
        yield (holder == null ? "" : holder + ".") + ((FieldInsnNode) origin).name;
      }
      default -> origin instanceof MethodInsnNode call ? describe(call) : null;
    };
  }

  private String variable(VarInsnNode load, AbstractInsnNode user) {
    int at = code.instructions.indexOf(load);
    for (LocalVariableNode local :
        Objects.requireNonNullElse(code.localVariables, List.<LocalVariableNode>of())) {
      if (local.index == load.var
          && code.instructions.indexOf(local.start) <= at
          && at <= code.instructions.indexOf(local.end)) {
        return local.name;
      }
    }
    // A variable that nothing has been stored to still holds an argument.
    if (frames[code.instructions.indexOf(user)].getLocal(load.var).insns.isEmpty()) {
      int slot = (code.access & ACC_STATIC) == 0 ? 1 : 0;
      if (load.var < slot) {
        return "this";
      }
      Type[] parameters = Type.getArgumentTypes(code.desc);
      for (int i = 0; i < parameters.length; slot += parameters[i++].getSize()) {
        if (slot == load.var) {
          return "<parameter" + (i + 1) + ">";
        }
      }
    }
    return "<local" + load.var + ">";
  }

  private static String describe(MethodInsnNode call) {
    List<String> parameters = new ArrayList<>();
    for (Type type : Type.getArgumentTypes(call.desc)) {
      parameters.add(type.getClassName().replaceFirst("^java\\.lang\\.(Object|String)", "$1"));
    }
    return describe(call.owner) + "." + call.name + "(" + String.join(", ", parameters) + ")";
  }

  private static String describe(String className) {
    return className.replaceFirst("^java/lang/(Object|String)$", "$1").replace('/', '.');
  }
}
