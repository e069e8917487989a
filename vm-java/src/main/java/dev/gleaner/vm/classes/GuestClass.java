package dev.gleaner.vm.classes;

import dev.gleaner.vm.classes.ClassFiles.ClassFile;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InnerClassNode;
import org.objectweb.asm.tree.MethodNode;

/** A loaded class, interface, array class or primitive type. Each has a type id in the heap. */
public final class GuestClass {
  /** The internal name; for an array its descriptor, and for a primitive type its keyword. */
  public final String name;

  public final ClassNode node;
  public final @Nullable GuestClass superclass;
  public final List<GuestClass> interfaces;
  public final @Nullable GuestClass component;

  /** The type of a variable that holds a value of this class. */
  public final Type type;

  /** Whether the VM made this class up or brought it along. Stack traces leave it out. */
  public final boolean hidden;

  /** The declared fields and methods in their order, by name and descriptor. */
  public final Map<String, GuestField> fields = new LinkedHashMap<>();

  public final Map<String, GuestMethod> methods = new LinkedHashMap<>();

  /** The declared methods, by the numbers that reflection gives them. */
  public final List<GuestMethod> slots;

  /** This class, its superclasses and all their interfaces. */
  public final Set<GuestClass> supertypes = new LinkedHashSet<>();

  final ClassTable table;
  final ClassFile file;
  int typeId;
  int instanceBytes;
  int[] slotOffsets = {};
  boolean finalizable;

  /** The class of arrays of this one, once that is loaded. */
  volatile @Nullable GuestClass arrayClass;

  GuestClass(
      ClassTable table,
      ClassFile file,
      Type type,
      @Nullable GuestClass superclass,
      List<GuestClass> interfaces,
      @Nullable GuestClass component,
      boolean hidden) {
    this.table = table;
    this.file = file;
    this.type = type;
    this.superclass = superclass;
    this.interfaces = interfaces;
    this.component = component;
    this.hidden = hidden;
    node = file.node();
    name = node.name;
    supertypes.add(this);
    if (superclass != null) {
      supertypes.addAll(superclass.supertypes);
    }
    for (GuestClass implemented : interfaces) {
      supertypes.addAll(implemented.supertypes);
    }
    for (FieldNode field : node.fields) {
      fields.put(field.name + field.desc, new GuestField(this, field));
    }
    for (MethodNode method : node.methods) {
      methods.put(method.name + method.desc, new GuestMethod(this, method, hidden));
    }
    slots = List.copyOf(methods.values());
  }

  public int typeId() {
    return typeId;
  }

  public boolean is(int flag) {
    return (node.access & flag) != 0;
  }

  public boolean isInterface() {
    return is(Opcodes.ACC_INTERFACE);
  }

  public boolean isPrimitive() {
    return type.getSort() < Type.ARRAY;
  }

  /** Tells whether instances have a {@code finalize} method that does something. */
  public boolean isFinalizable() {
    return finalizable;
  }

  /** Tells whether every instance of this type has exactly this class. */
  public boolean isLeaf() {
    return component != null ? component.isLeaf() : is(Opcodes.ACC_FINAL);
  }

  public boolean isSubtypeOf(GuestClass other) {
    return (component != null && other.component != null)
        ? component.isSubtypeOf(other.component)
        : supertypes.contains(other);
  }

  /** Returns the JDK module, or null for a class of the program. */
  public @Nullable String module() {
    return file.module();
  }

  /** Returns the name as {@link Class#getName} gives it. */
  public String javaName() {
    return name.replace('/', '.');
  }

  public static String packageOf(String internalName) {
    return internalName.substring(0, Math.max(0, internalName.lastIndexOf('/')));
  }

  /** Returns the entry that describes this class as a nested one, or null. */
  public @Nullable InnerClassNode nesting() {
    for (InnerClassNode inner : node.innerClasses) {
      if (inner.name.equals(name)) {
        return inner;
      }
    }
    return null;
  }

  /** Returns the declared field of this name, or null. */
  public @Nullable GuestField declaredField(String fieldName) {
    for (GuestField field : fields.values()) {
      if (field.node.name.equals(fieldName)) {
        return field;
      }
    }
    return null;
  }

  /** Returns the place of a field that the VM knows to be declared here. */
  public long placeOf(String fieldName) {
    return Objects.requireNonNull(declaredField(fieldName), fieldName).place;
  }

  /** Returns the one method of this name, which the VM knows to be declared here. */
  public GuestMethod method(String methodName) {
    for (GuestMethod method : methods.values()) {
      if (method.node.name.equals(methodName)) {
        return method;
      }
    }
    throw new IllegalStateException(name + " has no method " + methodName);
  }

  @Override
  public String toString() {
    return javaName();
  }
}
