package dev.gleaner.vm;

import dev.gleaner.api.ConfigurationException;
import dev.gleaner.vm.classes.GuestClass;
import dev.gleaner.vm.classes.GuestMethod;
import dev.gleaner.vm.classes.LinkageFailure;
import dev.gleaner.vm.runtime.Vm;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Finds the methods that a user means by {@code Class.method}. */
final class MethodFinder {
  private MethodFinder() {}

  /** Returns all overloads that have code. A class may go without the main class's package. */
  static List<GuestMethod> find(Vm vm, String mainClass, String name) {
    int dot = name.lastIndexOf('.');
    String className = dot < 0 ? mainClass : name.substring(0, dot);
    String methodName = name.substring(dot + 1);
    GuestClass type = load(vm, className, mainClass.substring(0, mainClass.lastIndexOf('.') + 1));
    List<GuestMethod> found = new ArrayList<>();
    Set<String> choices = new TreeSet<>();
    for (GuestMethod method : type.methods.values()) {
      if (method.hasCode()) {
        choices.add(method.node.name);
        if (method.node.name.equals(methodName)) {
          found.add(method);
        }
      }
    }
    if (found.isEmpty()) {
      throw new ConfigurationException(
          "class %s has no method '%s' with code; choose from %s"
              .formatted(type, methodName, String.join(", ", choices)));
    }
    return found;
  }

  private static GuestClass load(Vm vm, String className, String mainPackage) {
    for (String prefix : List.of("", mainPackage)) {
      // From the right, each dot may be that of a nested class.
      StringBuilder name =
          new StringBuilder((prefix + className).replace('.', '/').replace("[", ";"));
      for (int slash = name.length(); slash >= 0; slash = name.lastIndexOf("/")) {
        if (slash < name.length()) {
          name.setCharAt(slash, '$');
        }
        try {
          return vm.classes.load(name.toString());
        } catch (LinkageFailure e) {
          if (!e.isMissing(name.toString())) {
            throw new ConfigurationException("cannot load '" + className + "': " + e.describe());
          }
        }
      }
    }
    throw new ConfigurationException(
        "cannot find the class '" + className + "'; name a method as Class.method");
  }
}
