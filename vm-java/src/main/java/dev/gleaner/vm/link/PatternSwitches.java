package dev.gleaner.vm.link;

import static org.objectweb.asm.Opcodes.*;

import dev.gleaner.vm.classes.LinkageFailure;
import dev.gleaner.vm.classes.Patches;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

/**
 * The selector of a pattern switch. Given a value and the index to restart from, it returns the
 * first label that matches: -1 for null, and the number of labels for none.
 */
final class PatternSwitches {
  private static final String LABELS = Patches.PACKAGE + "SwitchLabels";

  private PatternSwitches() {}

  static GuestCode of(InvokeDynamicInsnNode site) {
    Type selector = Type.getArgumentTypes(site.desc)[0];
    if (GuestCode.isPrimitive(selector)) {
      throw LinkageFailure.unsupported("the preview of primitive patterns");
    }
    GuestCode code = GuestCode.begin(ACC_STATIC, site.name, site.desc);
    Label next = new Label();
    code.loadArg(0);
    code.ifNonNull(next);
    code.push(-1);
    code.returnValue();
    for (int i = 0; i < site.bsmArgs.length; i++) {
      code.mark(next);
      next = new Label();
      code.loadArg(1);
      code.push(i);
      code.visitJumpInsn(IF_ICMPGT, next);
      code.loadArg(0);
      test(code, site.bsmArgs[i], site.bsm.getName().equals("enumSwitch") ? selector : null);
      code.visitJumpInsn(IFEQ, next);
      code.push(i);
      code.returnValue();
    }
    code.mark(next);
    code.push(site.bsmArgs.length);
    code.returnValue();
    return code;
  }

  /**
   * Tests the value on the stack. In a switch over an enum, a string names one of its constants.
   */
  @SuppressWarnings("IfChainToSwitch") // A pattern switch is slow to start on the host.
  private static void test(GuestCode code, Object label, @Nullable Type enumType) {
    if (label instanceof Type type) {
      code.instanceOf(type);
    } else if (label instanceof Integer number) {
      code.push(number);
      code.invoke(INVOKESTATIC, LABELS, "isNumber", "(Ljava/lang/Object;I)Z");
    } else if (label instanceof String text && enumType != null) {
      testConstant(code, enumType, text);
    } else if (label instanceof String text) {
      code.push(text);
      code.swap();
      code.invoke(INVOKEVIRTUAL, "java/lang/String", "equals", "(Ljava/lang/Object;)Z");
    } else if (label instanceof ConstantDynamic constant
        && constant.getDescriptor().endsWith("$EnumDesc;")) {
      // javac writes EnumDesc.of(ClassDesc.of(className), name), each call through an invoker.
      ConstantDynamic classDesc = (ConstantDynamic) constant.getBootstrapMethodArgument(1);
      String className = (String) classDesc.getBootstrapMethodArgument(1);
      testConstant(
          code,
          Type.getObjectType(className.replace('.', '/')),
          (String) constant.getBootstrapMethodArgument(2));
    } else {
      throw LinkageFailure.unsupported("the switch label " + label);
    }
  }

  private static void testConstant(GuestCode code, Type enumType, String name) {
    code.push(enumType);
    code.push(name);
    code.invoke(
        INVOKESTATIC,
        LABELS,
        "isConstant",
        "(Ljava/lang/Object;Ljava/lang/Class;Ljava/lang/String;)Z");
  }
}
