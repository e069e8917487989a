package dev.gleaner.vm.natives;

import static dev.gleaner.api.ObjectLayout.NULL;

import dev.gleaner.api.Memory;
import dev.gleaner.binding.Mutator;
import dev.gleaner.compiler.host.Trap;
import dev.gleaner.vm.classes.GuestClass;
import dev.gleaner.vm.classes.GuestField;
import dev.gleaner.vm.classes.GuestMethod;
import dev.gleaner.vm.classes.LinkageFailure;
import dev.gleaner.vm.runtime.JavaThread;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InnerClassNode;

/** The natives of {@code Class}. */
public final class ClassNatives {
  private ClassNatives() {}

  static GuestClass reflected(Mutator mutator, int mirror) {
    return ((JavaThread) mutator).vm.constants.reflected(mirror);
  }

  /** Returns the mirror of a type, or throws the guest's error if its class cannot be loaded. */
  static int mirror(JavaThread thread, Type type) {
    try {
      return thread.vm.constants.mirror(thread, thread.vm.classes.load(type));
    } catch (LinkageFailure e) {
      throw e.toTrap();
    }
  }

  private static int mirror(JavaThread thread, @Nullable String className) {
    return className == null ? NULL : mirror(thread, Type.getObjectType(className));
  }

  static int mirrors(JavaThread thread, List<String> classNames) {
    return thread.newArray(
        "[Ljava/lang/Class;", classNames.size(), i -> mirror(thread, classNames.get(i)));
  }

  /** Returns a new object, after registering it if its class has a finalizer. */
  static int registerIfFinalizable(JavaThread thread, GuestClass type, int object) {
    if (!type.isFinalizable()) {
      return object;
    }
    long slot = thread.push(object);
    thread.call(thread.vm.guestMethod("Finalizers", "register"), object);
    return Memory.getInt(slot);
  }

  public static int find(JavaThread thread, int name) {
    String javaName = thread.vm.strings.read(thread, name);
    String internalName = javaName.replace('.', '/');
    boolean array = internalName.startsWith("[");
    String element = array ? internalName.replaceFirst("^\\[+L(.*);$", "$1") : internalName;
    if (javaName.contains("/")
        || element.isEmpty()
        || element.contains(";")
        || (element.contains("[") && !internalName.matches("\\[+[ZCBSIJFD]"))) {
      return NULL;
    }
    try {
      return thread.vm.constants.mirror(thread, thread.vm.classes.load(internalName));
    } catch (LinkageFailure e) {
      if (e.isMissing(element)) {
        return NULL;
      }
      throw e.toTrap();
    }
  }

  public static int getPrimitiveClass(JavaThread thread, int name) {
    String keyword = thread.vm.strings.read(thread, name);
    return mirror(thread, Type.getType(Class.forPrimitiveName(keyword)));
  }

  public static boolean isInstance(Mutator mutator, int mirror, int object) {
    return object != NULL
        && ((JavaThread) mutator).vm.classOf(object).isSubtypeOf(reflected(mutator, mirror));
  }

  public static boolean isAssignableFrom(Mutator mutator, int mirror, int other) {
    return reflected(mutator, other).isSubtypeOf(reflected(mutator, mirror));
  }

  public static int internedName(JavaThread thread, int mirror) {
    return thread.vm.strings.intern(thread, reflected(thread, mirror).javaName());
  }

  public static int getSuperclass(JavaThread thread, int mirror) {
    GuestClass type = reflected(thread, mirror);
    return type.isInterface() ? NULL : thread.vm.constants.mirror(thread, type.superclass);
  }

  public static int getInterfaces0(JavaThread thread, int mirror) {
    return mirrors(
        thread, reflected(thread, mirror).interfaces.stream().map(type -> type.name).toList());
  }

  public static int getEnclosingMethod0(JavaThread thread, int mirror) {
    ClassNode node = reflected(thread, mirror).node;
    if (node.outerClass == null) {
      return NULL;
    }
    return thread.newArray(
        "[Ljava/lang/Object;",
        3,
        i ->
            i == 0
                ? mirror(thread, node.outerClass)
                : thread.vm.strings.create(
                    thread, i == 1 ? node.outerMethod : node.outerMethodDesc));
  }

  public static int getDeclaringClass0(JavaThread thread, int mirror) {
    InnerClassNode nesting = reflected(thread, mirror).nesting();
    return nesting == null ? NULL : mirror(thread, nesting.outerName);
  }

  public static int getSimpleBinaryName0(JavaThread thread, int mirror) {
    InnerClassNode nesting = reflected(thread, mirror).nesting();
    return nesting == null ? NULL : thread.vm.strings.create(thread, nesting.innerName);
  }

  public static int getDeclaredClasses0(JavaThread thread, int mirror) {
    ClassNode node = reflected(thread, mirror).node;
    return mirrors(
        thread,
        node.innerClasses.stream()
            .filter(inner -> node.name.equals(inner.outerName))
            .map(inner -> inner.name)
            .toList());
  }

  public static int getGenericSignature0(JavaThread thread, int mirror) {
    return thread.vm.strings.create(thread, reflected(thread, mirror).node.signature);
  }

  public static int getNestHost0(JavaThread thread, int mirror) {
    String host = reflected(thread, mirror).node.nestHostClass;
    return host == null ? mirror : mirror(thread, host);
  }

  public static int getNestMembers0(JavaThread thread, int mirror) {
    GuestClass host = reflected(thread, getNestHost0(thread, mirror));
    List<String> members = new ArrayList<>(List.of(host.name));
    members.addAll(Objects.requireNonNullElse(host.node.nestMembers, List.of()));
    return mirrors(thread, members);
  }

  public static int getPermittedSubclasses0(JavaThread thread, int mirror) {
    List<String> permitted = reflected(thread, mirror).node.permittedSubclasses;
    return permitted == null ? NULL : mirrors(thread, permitted);
  }

  public static boolean isRecord0(Mutator mutator, int mirror) {
    return reflected(mutator, mirror).is(Opcodes.ACC_RECORD);
  }

  public static boolean isHidden(Mutator mutator, int mirror) {
    return reflected(mutator, mirror).hidden;
  }

  public static int getClassAccessFlagsRaw0(Mutator mutator, int mirror) {
    return reflected(mutator, mirror).node.access & 0xFFFF;
  }

  public static int getClassFileVersion0(Mutator mutator, int mirror) {
    return reflected(mutator, mirror).node.version;
  }

  public static boolean desiredAssertionStatus0(JavaThread thread, int mirror) {
    return thread.vm.options.assertions() && reflected(thread, mirror).module() == null;
  }

  public static int getRawAnnotations(JavaThread thread, int mirror) {
    return MemberNatives.unparsed(thread, reflected(thread, mirror).node.visibleAnnotations);
  }

  public static int enumValues(JavaThread thread, int mirror) {
    GuestClass type = reflected(thread, mirror);
    GuestMethod values = type.methods.get("values()[" + type.type.getDescriptor());
    thread.vm.initialization.initialize(thread, type);
    return values == null ? NULL : (int) thread.call(values);
  }

  /**
   * Tells whether a class's own declaration says that it implements {@code Comparable} of itself.
   */
  public static boolean comparesToItself(Mutator mutator, int mirror) {
    GuestClass type = reflected(mutator, mirror);
    return type.node.interfaces.contains("java/lang/Comparable")
        && type.node.signature != null
        && type.node.signature.contains(
            "Ljava/lang/Comparable<" + type.type.getDescriptor() + ">;");
  }

  /** Returns a declared field's modifiers, or -1 if there is none of that name. */
  public static int fieldModifiers(JavaThread thread, int mirror, int name) {
    GuestField field =
        reflected(thread, mirror).declaredField(thread.vm.strings.read(thread, name));
    return field == null ? -1 : field.node.access & 0xFFFF;
  }

  public static int fieldType(JavaThread thread, int mirror, int name) {
    return mirror(thread, Type.getType(field(thread, mirror, name).node.desc));
  }

  static GuestField field(JavaThread thread, int mirror, int name) {
    String fieldName = thread.vm.strings.read(thread, name);
    GuestField field = reflected(thread, mirror).declaredField(fieldName);
    if (field == null) {
      throw new Trap("java/lang/InternalError", fieldName);
    }
    return field;
  }
}
