package dev.gleaner.vm.classes;

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;

import dev.gleaner.binding.Heap;
import dev.gleaner.compiler.ir.Linker;
import dev.gleaner.vm.classes.ClassFiles.ClassFile;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;

/** The one name space of a VM's classes. Methods that load throw {@link LinkageFailure}. */
public final class ClassTable implements AutoCloseable {
  /** Bounds the type ids of classes, array classes and lambdas together. */
  public static final int MAX_CLASSES = 1 << 17;

  private static final int MAX_DIMENSIONS = 255;

  public final Subtypes subtypes = new Subtypes();

  public final ClassFiles files;

  /** The lock of all linking. */
  final Object lock;

  final Function<GuestMethod, Linker> linkers;

  private final Layout layout;
  private final Map<String, GuestClass> byName = new ConcurrentHashMap<>();
  private final GuestClass[] byTypeId = new GuestClass[MAX_CLASSES];
  private final Set<String> loading = new HashSet<>();

  public ClassTable(
      Heap heap, ClassPath classPath, Object lock, Function<GuestMethod, Linker> linkers) {
    this.lock = lock;
    this.linkers = linkers;
    files = new ClassFiles(classPath);
    layout = new Layout(heap);
  }

  public GuestClass withTypeId(int typeId) {
    return byTypeId[typeId];
  }

  /** Returns the class of an internal name, which for an array is its descriptor. */
  public GuestClass load(String name) {
    GuestClass loaded = byName.get(name);
    if (loaded != null) {
      return loaded;
    }
    if (name.startsWith("[")) {
      return arrayOf(load(Type.getType(name.substring(1))));
    }
    synchronized (lock) {
      loaded = byName.get(name);
      if (loaded != null) {
        return loaded;
      }
      if (!loading.add(name)) {
        throw new LinkageFailure("ClassCircularityError", name);
      }
      try {
        return define(files.read(name), name.startsWith(Patches.PACKAGE));
      } finally {
        loading.remove(name);
      }
    }
  }

  /** Returns the class of any type, primitive ones included. */
  public GuestClass load(Type type) {
    if (type.getSort() >= Type.ARRAY) {
      return load(type.getInternalName());
    }
    // No class's name holds a semicolon.
    String key = type.getDescriptor() + ";";
    synchronized (lock) {
      GuestClass loaded = byName.get(key);
      return loaded != null
          ? loaded
          : add(
              key,
              new GuestClass(
                  this,
                  stub(type.getClassName(), "java.base"),
                  type,
                  null,
                  List.of(),
                  null,
                  false));
    }
  }

  public GuestClass arrayOf(GuestClass component) {
    GuestClass loaded = component.arrayClass;
    if (loaded != null) {
      return loaded;
    }
    String name = "[" + component.type.getDescriptor();
    if (name.lastIndexOf('[') >= MAX_DIMENSIONS) {
      throw new LinkageFailure("IllegalArgumentException", "an array has at most 255 dimensions");
    }
    synchronized (lock) {
      if (byName.containsKey(name)) {
        return load(name);
      }
      GuestClass object = load("java/lang/Object");
      List<GuestClass> interfaces =
          List.of(load("java/lang/Cloneable"), load("java/io/Serializable"));
      GuestClass array =
          new GuestClass(
              this,
              stub(name, component.module()),
              Type.getType(name),
              object,
              interfaces,
              component,
              false);
      if (!component.isPrimitive() && component != object) {
        array.supertypes.add(arrayOf(object));
      }
      component.arrayClass = add(name, array);
      return array;
    }
  }

  /** Defines a class that the VM made up for {@code host}, under a name that no other has. */
  public GuestClass defineHidden(ClassNode node, GuestClass host) {
    synchronized (lock) {
      return define(new ClassFile(node, null, host.module()), true);
    }
  }

  private static ClassFile stub(String name, @Nullable String module) {
    ClassNode node = new ClassNode();
    node.name = name;
    node.access = ACC_PUBLIC | ACC_FINAL | ACC_ABSTRACT;
    return new ClassFile(node, null, module);
  }

  private GuestClass define(ClassFile file, boolean hidden) {
    ClassNode node = file.node();
    GuestClass superclass = node.superName == null ? null : load(node.superName);
    if (superclass != null && superclass.is(ACC_FINAL | Opcodes.ACC_INTERFACE)) {
      throw incompatible(node, "extend " + superclass);
    }
    List<GuestClass> interfaces = new ArrayList<>();
    for (String name : node.interfaces) {
      interfaces.add(load(name));
      if (!interfaces.getLast().isInterface()) {
        throw incompatible(node, "implement " + interfaces.getLast());
      }
    }
    GuestClass type =
        new GuestClass(
            this, file, Type.getObjectType(node.name), superclass, interfaces, null, hidden);
    GuestMethod finalize = type.methods.get("finalize()V");
    type.finalizable =
        (finalize != null && finalize.isVirtual())
            ? !isEmpty(finalize)
            : (superclass != null && superclass.finalizable);
    return add(node.name, type);
  }

  private static LinkageFailure incompatible(ClassNode node, String relation) {
    return new LinkageFailure(
        "IncompatibleClassChangeError",
        "class " + node.name.replace('/', '.') + " cannot " + relation);
  }

  private static boolean isEmpty(GuestMethod method) {
    if (method.hasCode()) {
      for (AbstractInsnNode instruction : method.code().instructions) {
        if (instruction.getOpcode() >= 0) {
          return instruction.getOpcode() == Opcodes.RETURN;
        }
      }
    }
    return false;
  }

  private GuestClass add(String key, GuestClass type) {
    layout.layOut(type);
    if (type.typeId >= MAX_CLASSES) {
      throw new LinkageFailure(
          "OutOfMemoryError", "a program has at most " + MAX_CLASSES + " classes");
    }
    subtypes.add(type);
    byTypeId[type.typeId] = type;
    byName.put(key, type);
    return type;
  }

  @Override
  public void close() {
    layout.close();
    subtypes.close();
  }
}
