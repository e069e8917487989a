package dev.gleaner.vm.link;

import static org.objectweb.asm.Opcodes.*;

import dev.gleaner.vm.classes.GuestClass;
import dev.gleaner.vm.classes.GuestMethod;
import java.util.List;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.MethodNode;

/** Writes a guest method that the VM makes up. It is then translated like any other. */
public final class GuestCode extends GeneratorAdapter {
  public static final Type OBJECT = Type.getObjectType("java/lang/Object");

  private static final List<Type> PRIMITIVES =
      List.of(
          Type.BOOLEAN_TYPE,
          Type.CHAR_TYPE,
          Type.BYTE_TYPE,
          Type.SHORT_TYPE,
          Type.INT_TYPE,
          Type.FLOAT_TYPE,
          Type.LONG_TYPE,
          Type.DOUBLE_TYPE);
  private static final List<String> WRAPPERS =
      List.of("Boolean", "Character", "Byte", "Short", "Integer", "Float", "Long", "Double");

  /** More than any of this code needs, beyond holding its arguments once more. */
  private static final int SPARE_SLOTS = 16;

  private final MethodNode method;

  private GuestCode(MethodNode method) {
    super(ASM9, method, method.access, method.name, method.desc);
    this.method = method;
  }

  public static GuestCode begin(int access, String name, String descriptor) {
    return new GuestCode(new MethodNode(access, name, descriptor, null, null));
  }

  /** Returns the method, whose operand stack may also hold {@code extraSlots} of other values. */
  public MethodNode finish(int extraSlots) {
    method.maxLocals = (Type.getArgumentsAndReturnSizes(method.desc) >> 2) + SPARE_SLOTS;
    method.maxStack = 2 * method.maxLocals + extraSlots;
    return method;
  }

  /** Returns the method as a hidden one that belongs to a class without being declared by it. */
  public GuestMethod finishIn(GuestClass owner) {
    return new GuestMethod(owner, finish(0), true);
  }

  public void invoke(int opcode, String owner, String name, String descriptor) {
    visitMethodInsn(opcode, owner, name, descriptor, opcode == INVOKEINTERFACE);
  }

  public static boolean isPrimitive(Type type) {
    return type.getSort() < Type.ARRAY;
  }

  /** Returns the internal name of a primitive type's wrapper. */
  public static String wrapperOf(Type primitive) {
    return "java/lang/" + WRAPPERS.get(PRIMITIVES.indexOf(primitive));
  }

  /** Converts the value on the stack as an assignment or a cast would, with boxing either way. */
  public void convert(Type from, Type to) {
    if (from.equals(to)) {
      return;
    }
    if (to.getSort() == Type.VOID) {
      visitInsn(from.getSize() == 2 ? POP2 : POP);
    } else if (isPrimitive(from) && isPrimitive(to)) {
      cast(from, to);
    } else if (isPrimitive(to)) {
      int wrapper = WRAPPERS.indexOf(from.getInternalName().replace("java/lang/", ""));
      Type unboxed = wrapper >= 0 ? PRIMITIVES.get(wrapper) : to;
      unbox(unboxed);
      cast(unboxed, to);
    } else if (isPrimitive(from)) {
      valueOf(from);
    } else {
      checkCast(to);
    }
  }
}
