package dev.gleaner.compiler.parse;

import static org.objectweb.asm.Opcodes.*;

import dev.gleaner.compiler.ir.Assembler;
import dev.gleaner.compiler.ir.Effect;
import dev.gleaner.compiler.ir.HostCall;
import dev.gleaner.compiler.ir.HostMethods;
import dev.gleaner.compiler.ir.Kind;
import dev.gleaner.compiler.ir.Linker;
import dev.gleaner.compiler.ir.Node;
import dev.gleaner.compiler.ir.Op;
import dev.gleaner.compiler.ir.Storage;
import dev.gleaner.compiler.runtime.Checks;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Turns the instructions that do not jump into nodes. */
final class Instructions {
  private static final HostMethods CHECKS = new HostMethods(Checks.class);
  private static final HostCall INT_DIVISOR = CHECKS.call("intDivisor", Effect.CHECKS);
  private static final HostCall LONG_DIVISOR = CHECKS.call("longDivisor", Effect.CHECKS);

  // Each of these follows the order of the JVM's own numbering.
  private static final Storage[] ELEMENTS = {
    Storage.INT,
    Storage.LONG,
    Storage.FLOAT,
    Storage.DOUBLE,
    Storage.REF,
    Storage.BYTE,
    Storage.CHAR,
    Storage.SHORT
  };
  private static final String PRIMITIVE_ARRAYS = "ZCFDBSIJ";
  private static final String CONVERSION_RESULTS = "JFDIFDIJDIJFIII";

  private final Assembler code;
  private final Linker linker;
  private final FrameState state;

  Instructions(Assembler code, Linker linker, FrameState state) {
    this.code = code;
    this.linker = linker;
    this.state = state;
  }

  void parse(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    if (instruction instanceof VarInsnNode variable) {
      if (opcode <= ALOAD) {
        state.push(state.load(variable.var));
      } else {
        state.slots[variable.var] = state.pop();
      }
    } else if (instruction instanceof MethodInsnNode call) {
      invoke(call);
    } else if (instruction instanceof FieldInsnNode access) {
      int operands = opcode == GETSTATIC ? 0 : opcode == PUTFIELD ? 2 : 1;
      state.push(linker.field(code, access, state.pop(operands)));
    } else if (instruction instanceof TypeInsnNode type) {
      typed(opcode, type.desc);
    } else if (instruction instanceof LdcInsnNode ldc) {
      state.push(ldc.cst instanceof Number n ? code.constant(n) : linker.constant(code, ldc.cst));
    } else if (instruction instanceof IntInsnNode operand) {
      if (opcode == NEWARRAY) {
        newArray("[" + PRIMITIVE_ARRAYS.charAt(operand.operand - T_BOOLEAN), 1);
      } else {
        state.push(code.constant(operand.operand));
      }
    } else if (instruction instanceof IincInsnNode increment) {
      Node step = code.constant(increment.incr);
      state.slots[increment.var] =
          code.add(Op.ARITHMETIC, Kind.INT, IADD, state.load(increment.var), step);
    } else if (instruction instanceof InvokeDynamicInsnNode call) {
      state.push(linker.invokeDynamic(code, call, state.pop(Type.getArgumentCount(call.desc))));
    } else if (instruction instanceof MultiANewArrayInsnNode array) {
      newArray(array.desc, array.dims);
    } else if (opcode >= IADD && opcode <= DCMPG) {
      arithmetic(opcode);
    } else {
      plain(opcode);
    }
  }

  private void invoke(MethodInsnNode call) {
    int receivers = call.getOpcode() == INVOKESTATIC ? 0 : 1;
    Node[] arguments = state.pop(receivers + Type.getArgumentCount(call.desc));
    if (receivers > 0 && arguments[0].op == Op.UNINITIALIZED) {
      // Allocating after the arguments keeps the object fresh for its constructor's stores.
      Node object = linker.newObject(code, call.owner);
      state.replace(arguments[0], object);
      arguments[0] = object;
    }
    state.push(linker.invoke(code, call, arguments));
  }

  private void typed(int opcode, String className) {
    switch (opcode) {
      case NEW -> {
        linker.prepareNew(code, className);
        state.push(code.graph.node(Op.UNINITIALIZED, Kind.REF));
      }
      case ANEWARRAY -> newArray("[" + Type.getObjectType(className).getDescriptor(), 1);
      case INSTANCEOF -> state.push(linker.instanceOf(code, state.pop(), className));
      default -> {
        Node object = state.pop();
        linker.checkCast(code, object, className);
        state.push(object);
      }
    }
  }

  private void newArray(String descriptor, int dimensions) {
    state.push(linker.newArray(code, descriptor, state.pop(dimensions)));
  }

  private void arithmetic(int opcode) {
    boolean converts = opcode >= I2L && opcode <= I2S;
    Node[] operands = state.pop(converts || (opcode >= INEG && opcode <= DNEG) ? 1 : 2);
    Kind kind = opcode >= LCMP ? Kind.INT : operands[0].kind;
    if (converts) {
      kind = Kind.of(Type.getType(CONVERSION_RESULTS.substring(opcode - I2L, opcode - I2L + 1)));
    } else if (opcode == IDIV || opcode == IREM || opcode == LDIV || opcode == LREM) {
      Node divisor = operands[1];
      if (!divisor.isConstant() || divisor.value.longValue() == 0) {
        code.call(kind == Kind.INT ? INT_DIVISOR : LONG_DIVISOR, Kind.VOID, divisor);
      }
    }
    state.push(code.add(Op.ARITHMETIC, kind, opcode, operands));
  }

  private void plain(int opcode) {
    switch (opcode) {
      case NOP -> {}
      case ACONST_NULL -> state.push(code.graph.zero(Kind.REF));
      case ICONST_M1, ICONST_0, ICONST_1, ICONST_2, ICONST_3, ICONST_4, ICONST_5 ->
          state.push(code.constant(opcode - ICONST_0));
      case LCONST_0, LCONST_1 -> state.push(code.constant((long) opcode - LCONST_0));
      case FCONST_0, FCONST_1, FCONST_2 -> state.push(code.constant((float) opcode - FCONST_0));
      case DCONST_0, DCONST_1 -> state.push(code.constant((double) opcode - DCONST_0));
      case IALOAD, LALOAD, FALOAD, DALOAD, AALOAD, BALOAD, CALOAD, SALOAD -> {
        Node[] operands = state.pop(2);
        state.push(code.loadElement(ELEMENTS[opcode - IALOAD], operands[0], operands[1]));
      }
      case IASTORE, LASTORE, FASTORE, DASTORE, AASTORE, BASTORE, CASTORE, SASTORE -> {
        Node[] operands = state.pop(3);
        if (opcode == AASTORE) {
          code.nullCheck(operands[0]);
          linker.checkStore(code, operands[0], operands[1], operands[2]);
        }
        code.storeElement(ELEMENTS[opcode - IASTORE], operands[0], operands[1], operands[2]);
      }
      case POP, POP2 -> state.drop(opcode - POP + 1);
      case DUP, DUP_X1, DUP_X2 -> state.duplicate(1, opcode - DUP);
      case DUP2, DUP2_X1, DUP2_X2 -> state.duplicate(2, opcode - DUP2);
      case SWAP -> {
        state.duplicate(1, 1);
        state.drop(1);
      }
      case ARRAYLENGTH -> state.push(code.arrayLength(state.pop()));
      case MONITORENTER -> {
        Node object = state.pop();
        code.nullCheck(object);
        linker.monitorEnter(code, object);
      }
      case MONITOREXIT -> linker.monitorExit(code, state.pop());
      default -> throw new IllegalArgumentException("unknown opcode " + opcode);
    }
  }
}
