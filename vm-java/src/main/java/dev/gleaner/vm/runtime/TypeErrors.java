package dev.gleaner.vm.runtime;

import dev.gleaner.compiler.host.Trap;
import dev.gleaner.vm.classes.GuestClass;
import java.util.Objects;

/** The errors of failed type checks, worded as HotSpot words them. */
public final class TypeErrors {
  private TypeErrors() {}

  public static void checkCast(GuestClass actual, GuestClass target) {
    if (!actual.isSubtypeOf(target)) {
      String homes =
          Objects.equals(actual.module(), target.module())
              ? actual + " and " + target + " are in " + home(actual)
              : actual + " is in " + home(actual) + "; " + target + " is in " + home(target);
      throw new Trap(
          "java/lang/ClassCastException",
          "class " + actual + " cannot be cast to class " + target + " (" + homes + ")");
    }
  }

  public static void checkStore(GuestClass value, GuestClass array) {
    if (!value.isSubtypeOf(Objects.requireNonNull(array.component))) {
      throw new Trap("java/lang/ArrayStoreException", value.javaName());
    }
  }

  private static String home(GuestClass type) {
    String module = type.module();
    if (module == null) {
      return "unnamed module of loader 'app'";
    }
    ClassLoader loader = ModuleLayer.boot().findLoader(module);
    return "module "
        + module
        + " of loader '"
        + (loader == null ? "bootstrap" : loader.getName())
        + "'";
  }
}
