package dev.gleaner.vm.classes;

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * How the JVM specification finds members (5.4.3) and selects overriders (5.4.6). Access is not
 * checked.
 */
public final class Resolution {
  private Resolution() {}

  public static GuestField field(
      GuestClass holder, String name, String descriptor, boolean isStatic) {
    GuestField field = findField(holder, name + descriptor);
    if (field == null) {
      String member = Type.getType(descriptor).getClassName() + " " + name;
      throw new LinkageFailure(
          "NoSuchFieldError", "Class " + holder + " does not have member field '" + member + "'");
    }
    checkStatic(field.is(ACC_STATIC), isStatic, "field " + holder + "." + name);
    return field;
  }

  /** Returns the declared or inherited field with this name and descriptor, or null. */
  public static @Nullable GuestField findField(GuestClass holder, String signature) {
    GuestField field = holder.fields.get(signature);
    for (int i = 0; field == null && i < holder.interfaces.size(); i++) {
      field = findField(holder.interfaces.get(i), signature);
    }
    return field != null || holder.superclass == null
        ? field
        : findField(holder.superclass, signature);
  }

  public static GuestMethod method(
      GuestClass holder, String name, String descriptor, boolean isStatic) {
    GuestMethod method = findMethod(holder, name + descriptor);
    if (method == null || (name.equals("<init>") && method.owner != holder)) {
      throw new LinkageFailure(
          "NoSuchMethodError", GuestMethod.describe(holder.name, name, descriptor));
    }
    if (method.is(ACC_STATIC) != isStatic) {
      checkStatic(!isStatic, isStatic, "method " + method);
    }
    return method;
  }

  /** Returns the declared or inherited method with this name and descriptor, or null. */
  public static @Nullable GuestMethod findMethod(GuestClass holder, String signature) {
    for (GuestClass type = holder; type != null; type = type.superclass) {
      GuestMethod method = type.methods.get(signature);
      // An interface inherits only the public methods of Object.
      if (method != null
          && (type == holder || !holder.isInterface() || method.is(Opcodes.ACC_PUBLIC))) {
        return method;
      }
    }
    return mostSpecific(holder, signature);
  }

  /** Returns what a virtual call of a public or protected method runs on instances of a class. */
  public static GuestMethod select(GuestClass receiver, GuestMethod resolved) {
    for (GuestClass type = receiver; type != null; type = type.superclass) {
      GuestMethod method = type.methods.get(resolved.signature());
      if (method != null && method.isVirtual()) {
        return method;
      }
    }
    return Objects.requireNonNullElse(mostSpecific(receiver, resolved.signature()), resolved);
  }

  /** Returns an interface method that no other overrides, with code if there is such a one. */
  private static @Nullable GuestMethod mostSpecific(GuestClass holder, String signature) {
    List<GuestMethod> candidates = new ArrayList<>();
    for (GuestClass type : holder.supertypes) {
      GuestMethod method = type.isInterface() ? type.methods.get(signature) : null;
      if (method != null && method.isVirtual()) {
        candidates.add(method);
      }
    }
    GuestMethod best = null;
    for (GuestMethod candidate : candidates) {
      boolean overridden = false;
      for (GuestMethod other : candidates) {
        overridden |= other != candidate && other.owner.isSubtypeOf(candidate.owner);
      }
      if (!overridden && (best == null || best.is(ACC_ABSTRACT))) {
        best = candidate;
      }
    }
    return best;
  }

  private static void checkStatic(boolean actual, boolean expected, String member) {
    if (actual != expected) {
      throw new LinkageFailure(
          "IncompatibleClassChangeError",
          "Expected " + (expected ? "static " : "non-static ") + member);
    }
  }
}
