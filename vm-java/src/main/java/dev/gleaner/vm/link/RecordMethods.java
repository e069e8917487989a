package dev.gleaner.vm.link;

import static org.objectweb.asm.Opcodes.*;

import dev.gleaner.vm.classes.ClassTable;
import dev.gleaner.vm.classes.GuestClass;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InnerClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

/** A record's implicit {@code toString}, {@code hashCode} and {@code equals}. */
final class RecordMethods {
  private static final String OBJECTS = "java/util/Objects";

  private RecordMethods() {}

  static GuestCode of(ClassTable classes, InvokeDynamicInsnNode site) {
    Type record = (Type) site.bsmArgs[0];
    List<Handle> getters = new ArrayList<>();
    for (int i = 2; i < site.bsmArgs.length; i++) {
      getters.add((Handle) site.bsmArgs[i]);
    }
    GuestCode code = GuestCode.begin(ACC_STATIC, site.name, site.desc);
    switch (site.name) {
      case "toString" ->
          describe(code, classes.load(record), ((String) site.bsmArgs[1]).split(";", -1), getters);
      case "hashCode" -> hash(code, getters);
      default -> compare(code, record, getters);
    }
    return code;
  }

  /** Pushes a component of one of the arguments, and returns its type. */
  private static Type load(GuestCode code, int argument, Handle getter) {
    code.loadArg(argument);
    code.visitFieldInsn(GETFIELD, getter.getOwner(), getter.getName(), getter.getDesc());
    return Type.getType(getter.getDesc());
  }

  private static void describe(
      GuestCode code, GuestClass record, String[] names, List<Handle> getters) {
    InnerClassNode nesting = record.nesting();
    String simpleName =
        nesting != null
            ? nesting.innerName
            : record.name.substring(record.name.lastIndexOf('/') + 1);
    Concatenation.begin(code);
    Concatenation.appendText(code, simpleName + "[");
    for (int i = 0; i < getters.size(); i++) {
      Concatenation.appendText(code, (i == 0 ? "" : ", ") + names[i] + "=");
      Concatenation.append(code, load(code, 0, getters.get(i)));
    }
    Concatenation.appendText(code, "]");
    Concatenation.end(code);
  }

  private static void hash(GuestCode code, List<Handle> getters) {
    code.push(0);
    for (Handle getter : getters) {
      code.push(31);
      code.visitInsn(IMUL);
      Type type = load(code, 0, getter);
      if (GuestCode.isPrimitive(type)) {
        code.invoke(INVOKESTATIC, GuestCode.wrapperOf(type), "hashCode", "(" + type + ")I");
      } else {
        code.invoke(INVOKESTATIC, OBJECTS, "hashCode", "(Ljava/lang/Object;)I");
      }
      code.visitInsn(IADD);
    }
    code.returnValue();
  }

  private static void compare(GuestCode code, Type record, List<Handle> getters) {
    Label same = new Label();
    Label different = new Label();
    code.loadArgs();
    code.visitJumpInsn(IF_ACMPEQ, same);
    code.loadArg(1);
    code.instanceOf(record);
    code.visitJumpInsn(IFEQ, different);
    for (Handle getter : getters) {
      load(code, 0, getter);
      Type type = load(code, 1, getter);
      if (GuestCode.isPrimitive(type)) {
        code.invoke(INVOKESTATIC, GuestCode.wrapperOf(type), "compare", "(" + type + type + ")I");
        code.visitJumpInsn(IFNE, different);
      } else {
        code.invoke(INVOKESTATIC, OBJECTS, "equals", "(Ljava/lang/Object;Ljava/lang/Object;)Z");
        code.visitJumpInsn(IFEQ, different);
      }
    }
    code.mark(same);
    code.push(true);
    code.returnValue();
    code.mark(different);
    code.push(false);
    code.returnValue();
  }
}
