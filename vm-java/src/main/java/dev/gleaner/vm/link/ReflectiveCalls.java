package dev.gleaner.vm.link;

import dev.gleaner.vm.classes.GuestClass;
import dev.gleaner.vm.classes.GuestMethod;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** The method behind {@code Method.invoke} or {@code Constructor.newInstance}. */
final class ReflectiveCalls {
  private ReflectiveCalls() {}

  /** Writes a static method that takes a receiver and boxed arguments, and boxes the result. */
  static GuestMethod of(GuestMethod target, GuestClass home) {
    GuestClass owner = target.owner;
    boolean constructs = target.node.name.equals("<init>");
    GuestCode code =
        GuestCode.begin(
            Opcodes.ACC_STATIC,
            "reflect",
            "(Ljava/lang/Object;[Ljava/lang/Object;)Ljava/lang/Object;");
    if (constructs) {
      code.newInstance(owner.type);
      code.dup();
    } else if (!target.is(Opcodes.ACC_STATIC)) {
      code.loadArg(0);
    }
    Type[] parameters = Type.getArgumentTypes(target.node.desc);
    for (int i = 0; i < parameters.length; i++) {
      code.loadArg(1);
      code.push(i);
      code.arrayLoad(GuestCode.OBJECT);
      code.convert(GuestCode.OBJECT, parameters[i]);
    }
    int opcode =
        target.is(Opcodes.ACC_STATIC)
            ? Opcodes.INVOKESTATIC
            : target.isVirtual() ? Opcodes.INVOKEVIRTUAL : Opcodes.INVOKESPECIAL;
    code.invoke(opcode, owner.name, target.node.name, target.node.desc);
    if (!constructs) {
      code.valueOf(Type.getReturnType(target.node.desc));
    }
    code.returnValue();
    return new GuestMethod(home, code.finish(2 * parameters.length), true);
  }
}
