package dev.gleaner.vm.link;

import static org.objectweb.asm.Opcodes.*;

import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

/** String concatenation, through a {@code StringBuilder}. */
final class Concatenation {
  private static final String BUILDER = "java/lang/StringBuilder";

  // The tags in a recipe.
  private static final char ARGUMENT = 1;
  private static final char CONSTANT = 2;

  private Concatenation() {}

  static GuestCode of(InvokeDynamicInsnNode site) {
    Type[] arguments = Type.getArgumentTypes(site.desc);
    String recipe =
        site.bsmArgs.length == 0
            ? String.valueOf(ARGUMENT).repeat(arguments.length)
            : (String) site.bsmArgs[0];
    GuestCode code = GuestCode.begin(ACC_STATIC, "concat", site.desc);
    begin(code);
    StringBuilder text = new StringBuilder();
    for (int i = 0, argument = 0, constant = 1; i < recipe.length(); i++) {
      char next = recipe.charAt(i);
      if (next == ARGUMENT) {
        appendText(code, text.toString());
        text.setLength(0);
        code.loadArg(argument);
        append(code, arguments[argument++]);
      } else {
        text.append(next == CONSTANT ? site.bsmArgs[constant++] : next);
      }
    }
    appendText(code, text.toString());
    end(code);
    return code;
  }

  /** Pushes a new builder. */
  static void begin(GuestCode code) {
    code.visitTypeInsn(NEW, BUILDER);
    code.dup();
    code.invoke(INVOKESPECIAL, BUILDER, "<init>", "()V");
  }

  static void appendText(GuestCode code, String text) {
    if (!text.isEmpty()) {
      code.push(text);
      append(code, Type.getType(String.class));
    }
  }

  /** Appends the value on the stack to the builder under it. */
  static void append(GuestCode code, Type type) {
    Type parameter =
        switch (type.getSort()) {
          case Type.BYTE, Type.SHORT -> Type.INT_TYPE;
          case Type.ARRAY, Type.OBJECT ->
              type.getInternalName().equals("java/lang/String") ? type : GuestCode.OBJECT;
          default -> type;
        };
    code.invoke(INVOKEVIRTUAL, BUILDER, "append", "(" + parameter + ")L" + BUILDER + ";");
  }

  /** Returns the builder's string from the method. */
  static void end(GuestCode code) {
    code.invoke(INVOKEVIRTUAL, BUILDER, "toString", "()Ljava/lang/String;");
    code.returnValue();
  }
}
