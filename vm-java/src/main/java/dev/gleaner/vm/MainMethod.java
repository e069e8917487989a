package dev.gleaner.vm;

import static org.objectweb.asm.Opcodes.*;

import dev.gleaner.api.ConfigurationException;
import dev.gleaner.vm.classes.GuestClass;
import dev.gleaner.vm.classes.GuestMethod;
import dev.gleaner.vm.classes.LinkageFailure;
import dev.gleaner.vm.classes.Patches;
import dev.gleaner.vm.classes.Resolution;
import dev.gleaner.vm.link.GuestCode;
import dev.gleaner.vm.runtime.Vm;
import org.objectweb.asm.Type;

/** Finds a program's main method, static or not, as the {@code java} launcher does. */
final class MainMethod {
  private static final String WITH_ARGUMENTS = "([Ljava/lang/String;)V";

  private MainMethod() {}

  /** Returns a static method that takes the arguments and starts the program. */
  static GuestMethod of(Vm vm, String className) {
    GuestClass type = load(vm, className);
    GuestMethod main = Resolution.findMethod(type, "main" + WITH_ARGUMENTS);
    if (main == null || main.is(ACC_PRIVATE)) {
      main = Resolution.findMethod(type, "main()V");
    }
    if (main == null || main.is(ACC_PRIVATE)) {
      throw new ConfigurationException(
          "class "
              + type
              + " has no main method; declare void main(String[] args) or void main(), not private");
    }
    GuestCode code = GuestCode.begin(ACC_STATIC, "launch", WITH_ARGUMENTS);
    code.push(type.type);
    code.invoke(INVOKESTATIC, Patches.PACKAGE + "Launcher", "initialize", "(Ljava/lang/Class;)V");
    if (!main.is(ACC_STATIC)) {
      GuestMethod constructor = type.methods.get("<init>()V");
      if (constructor == null || constructor.is(ACC_PRIVATE) || type.is(ACC_ABSTRACT)) {
        throw new ConfigurationException(
            "class "
                + type
                + " cannot be instantiated for its main method; make main static, or add a constructor without parameters");
      }
      code.newInstance(type.type);
      code.dup();
      code.invoke(INVOKESPECIAL, type.name, "<init>", "()V");
    }
    code.loadArgs(0, Type.getArgumentCount(main.node.desc));
    code.invoke(
        main.is(ACC_STATIC) ? INVOKESTATIC : INVOKEVIRTUAL, type.name, "main", main.node.desc);
    code.returnValue();
    return code.finishIn(vm.classes.load("java/lang/Object"));
  }

  private static GuestClass load(Vm vm, String className) {
    String name = className.replace('.', '/');
    try {
      return vm.classes.load(name.startsWith("[") ? ";" : name);
    } catch (LinkageFailure e) {
      if (e.isMissing(name) || name.startsWith("[")) {
        throw new ConfigurationException(
            "cannot find the main class '"
                + className
                + "' on the class path "
                + vm.options.classPath()
                + "; name a class there, a File.java or -jar FILE");
      }
      throw new ConfigurationException(
          "cannot load the main class '" + className + "': " + e.describe());
    }
  }
}
