package dev.gleaner.vm.link;

import static org.objectweb.asm.Opcodes.*;

import dev.gleaner.compiler.ir.Storage;
import dev.gleaner.vm.classes.LinkageFailure;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Turns a {@code VarHandle} access into the {@code Unsafe} call of the same mode. The handle is a
 * plain descriptor that checks coordinates and yields an offset.
 *
 * <p>A site's types may differ from its variable's, which is known only when it runs. So a site
 * tests for the type that it suggests, and otherwise calls itself with boxed values, which tests
 * for all.
 */
final class VarHandles {
  private static final String HANDLE = "java/lang/invoke/VarHandle";
  private static final String UNSAFE = "jdk/internal/misc/Unsafe";

  /** The variable types, by the first letter of their descriptors, with their names in Unsafe. */
  private static final String TAGS = "LIJZBSCFD";

  private static final List<String> NAMES =
      List.of("Reference", "Int", "Long", "Boolean", "Byte", "Short", "Char", "Float", "Double");

  /** Each operation, longest first where one starts with another. A memory order may follow. */
  private static final List<String> OPERATIONS =
      List.of(
          "getAndBitwiseAnd",
          "getAndBitwiseOr",
          "getAndBitwiseXor",
          "getAndAdd",
          "getAndSet",
          "get",
          "set",
          "compareAndSet",
          "compareAndExchange",
          "weakCompareAndSet");

  private final MethodInsnNode call;
  private final GuestCode code;
  private final String operation;
  private final Type[] arguments;
  private final Type result;
  private final int coordinates;

  private VarHandles(MethodInsnNode call, String operation) {
    this.call = call;
    this.operation = operation;
    arguments = Type.getArgumentTypes(call.desc);
    result = Type.getReturnType(call.desc);
    coordinates =
        arguments.length - (operation.equals("get") ? 0 : operation.contains("ompare") ? 2 : 1);
    code = GuestCode.begin(ACC_STATIC, call.name, "(L" + HANDLE + ";" + call.desc.substring(1));
  }

  static boolean isAccess(MethodInsnNode call) {
    return call.owner.equals(HANDLE) && operationOf(call) != null;
  }

  private static @Nullable String operationOf(MethodInsnNode call) {
    for (String operation : OPERATIONS) {
      if (call.name.startsWith(operation)
          && Set.of("", "Volatile", "Acquire", "Release", "Opaque", "Plain")
              .contains(call.name.substring(operation.length()))) {
        return operation;
      }
    }
    return null;
  }

  static GuestCode of(MethodInsnNode call) {
    VarHandles access = new VarHandles(call, Objects.requireNonNull(operationOf(call)));
    if (access.coordinates < 0 || access.coordinates > 2) {
      throw LinkageFailure.unsupported("the access " + call.name + call.desc + " of a VarHandle");
    }
    access.write();
    return access.code;
  }

  private void write() {
    Type suggested = arguments.length > coordinates ? arguments[coordinates] : result;
    boolean uniform = true;
    for (int i = coordinates; i < arguments.length; i++) {
      uniform &=
          GuestCode.isPrimitive(suggested)
              ? arguments[i].equals(suggested)
              : !GuestCode.isPrimitive(arguments[i]);
    }
    Type[] boxed = arguments.clone();
    Arrays.fill(boxed, coordinates, boxed.length, GuestCode.OBJECT);
    String general = Type.getMethodDescriptor(GuestCode.OBJECT, boxed);
    if (general.equals(call.desc)) {
      for (int i = 0; i < TAGS.length(); i++) {
        accessIf(TAGS.charAt(i));
      }
      code.throwException(Type.getType(UnsupportedOperationException.class), call.name);
      return;
    }
    if (uniform && suggested.getSort() != Type.VOID) {
      accessIf(GuestCode.isPrimitive(suggested) ? suggested.getDescriptor().charAt(0) : 'L');
    }
    code.loadArg(0);
    for (int i = 0; i < arguments.length; i++) {
      code.loadArg(1 + i);
      code.convert(arguments[i], boxed[i]);
    }
    code.invoke(INVOKEVIRTUAL, HANDLE, call.name, general);
    code.convert(GuestCode.OBJECT, result);
    code.returnValue();
  }

  /** Does the access and returns, if the variable has this type and the type has this operation. */
  private void accessIf(char tag) {
    if ((operation.equals("getAndAdd") && "LZ".indexOf(tag) >= 0)
        || (operation.contains("Bitwise") && "LFD".indexOf(tag) >= 0)) {
      return;
    }
    Type type = tag == 'L' ? GuestCode.OBJECT : Type.getType(String.valueOf(tag));
    Label other = new Label();
    code.loadArg(0);
    code.visitFieldInsn(GETFIELD, HANDLE, operation.equals("get") ? "tag" : "writeTag", "C");
    code.push(tag);
    code.visitJumpInsn(IF_ICMPNE, other);

    code.invoke(INVOKESTATIC, UNSAFE, "getUnsafe", "()L" + UNSAFE + ";");
    if (coordinates == 0) {
      code.visitInsn(ACONST_NULL);
    } else {
      code.loadArg(1);
    }
    code.loadArgs(0, 1 + coordinates);
    code.invoke(
        INVOKEVIRTUAL,
        HANDLE,
        "offsetOf",
        List.of("()J", "(Ljava/lang/Object;)J", "(Ljava/lang/Object;I)J").get(coordinates));
    StringBuilder descriptor = new StringBuilder("(Ljava/lang/Object;J");
    for (int i = coordinates; i < arguments.length; i++) {
      code.loadArg(1 + i);
      code.convert(arguments[i], type);
      if (tag != 'L') {
        reorder(type);
      } else if (i == arguments.length - 1) {
        checkStored();
      }
      descriptor.append(type);
    }
    Type returned =
        operation.equals("set")
            ? Type.VOID_TYPE
            : operation.endsWith("ompareAndSet") ? Type.BOOLEAN_TYPE : type;
    String name = (operation.equals("set") ? "put" : operation) + NAMES.get(TAGS.indexOf(tag));
    code.invoke(
        INVOKEVIRTUAL,
        UNSAFE,
        name + call.name.substring(operation.length()),
        descriptor + ")" + returned);
    if (tag != 'L' && returned.equals(type)) {
      reorder(type);
    }
    code.convert(returned, result);
    code.returnValue();
    code.mark(other);
  }

  /** Checks the reference on the stack against the variable's type, or the array's. */
  private void checkStored() {
    code.dup();
    code.loadArg(0);
    code.swap();
    if (coordinates == 2) {
      code.loadArg(1);
    } else {
      code.visitInsn(ACONST_NULL);
    }
    code.invoke(INVOKEVIRTUAL, HANDLE, "checkValue", "(Ljava/lang/Object;Ljava/lang/Object;)V");
  }

  /** Turns the value on the stack into or out of a view's byte order. */
  private void reorder(Type type) {
    if (coordinates == 2 && Storage.of(type) != Storage.BYTE) {
      code.loadArg(0);
      code.invoke(INVOKESTATIC, HANDLE, "reorder", "(" + type + "L" + HANDLE + ";)" + type);
    }
  }
}
