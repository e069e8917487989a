package dev.gleaner.vm.link;

import static org.objectweb.asm.Opcodes.*;

import dev.gleaner.compiler.host.HostClass;
import dev.gleaner.compiler.ir.Effect;
import dev.gleaner.compiler.ir.HostCall;
import dev.gleaner.vm.classes.ClassTable;
import dev.gleaner.vm.classes.GuestClass;
import dev.gleaner.vm.classes.GuestMethod;
import dev.gleaner.vm.classes.Resolution;
import dev.gleaner.vm.runtime.Vm;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.commons.GeneratorAdapter;

/**
 * Virtual calls. Each guest class has one host object, its shape, in a hierarchy that mirrors the
 * guest's and whose methods forward to the translated ones. A guest call is then a host call on the
 * shape, which HotSpot profiles and inlines like any other.
 */
public final class Shapes {
  private static final String PREFIX = "shape/";

  /** The shapes by type id. Compiled code reads it. */
  public final Object[] byTypeId = new Object[ClassTable.MAX_CLASSES];

  /** Whether each class has its shape and is initialized, by type id. Compiled code reads it. */
  public final boolean[] instantiable = new boolean[ClassTable.MAX_CLASSES];

  private final Vm vm;
  private final Map<String, String> selectors = new HashMap<>();

  /** For each generated class, the guest method behind each selector that it has or inherits. */
  private final Map<GuestClass, Map<String, GuestMethod>> tables = new HashMap<>();

  public Shapes(Vm vm) {
    this.vm = vm;
  }

  /** Gives a class its shape, which it needs before it has an instance. No safepoint. */
  public void install(GuestClass type) {
    if (byTypeId[type.typeId()] == null) {
      synchronized (vm.loader) {
        // Arrays add no methods, and type checks do not use shapes.
        GuestClass owner = type.component == null ? type : Objects.requireNonNull(type.superclass);
        if (byTypeId[owner.typeId()] == null) {
          byTypeId[owner.typeId()] = vm.loader.instantiate(declare(owner));
        }
        byTypeId[type.typeId()] = byTypeId[owner.typeId()];
      }
    }
  }

  /** Installs a shape, and lets {@code new} skip its slow path if the class is initialized. */
  public void prepareNew(GuestClass type) {
    install(type);
    if (vm.initialization.done[type.typeId()]) {
      instantiable[type.typeId()] = true;
    }
  }

  /** Returns the virtual call of a resolved method. */
  HostCall dispatch(GuestMethod method) {
    return new HostCall(
        method.owner.isInterface() ? INVOKEINTERFACE : INVOKEVIRTUAL,
        declare(method.owner),
        selector(method, method.isPackagePrivate()),
        descriptor(method),
        HostCall.Hidden.MUTATOR_AND_TOP,
        Effect.THROWS,
        null,
        Calls.SHAPE_OF);
  }

  private String declare(GuestClass type) {
    String name = PREFIX + type.name;
    vm.loader.declare(name, () -> generate(type, name));
    return name;
  }

  /** Host descriptors have lost the classes of references, so the name tells overloads apart. */
  private String selector(GuestMethod method, boolean withinPackage) {
    String key =
        method.signature() + (withinPackage ? " " + GuestClass.packageOf(method.owner.name) : "");
    return selectors.computeIfAbsent(key, _ -> method.node.name + "$" + selectors.size());
  }

  private String descriptor(GuestMethod method) {
    return vm.translator.target().descriptor(method.parameterKinds(), method.returnKind());
  }

  private HostClass generate(GuestClass type, String name) {
    String[] interfaces = new String[type.interfaces.size()];
    for (int i = 0; i < interfaces.length; i++) {
      interfaces[i] = declare(type.interfaces.get(i));
    }
    if (type.isInterface()) {
      ClassWriter writer =
          HostClass.begin(name, ACC_INTERFACE | ACC_ABSTRACT, "java/lang/Object", interfaces);
      for (GuestMethod method : type.methods.values()) {
        if (method.isVirtual()) {
          HostClass.method(writer, ACC_ABSTRACT, selector(method, false), descriptor(method))
              .endMethod();
        }
      }
      return HostClass.of(name, writer);
    }
    String parent = "java/lang/Object";
    Map<String, GuestMethod> inherited = Map.of();
    if (type.superclass != null) {
      parent = declare(type.superclass);
      vm.loader.load(parent);
      inherited = Objects.requireNonNull(tables.get(type.superclass));
    }
    ClassWriter writer = HostClass.begin(name, ACC_SUPER, parent, interfaces);
    HostClass.constructor(writer, parent);
    Map<String, GuestMethod> table = new HashMap<>(inherited);
    addDeclared(type, table);
    addImplemented(type, table);
    tables.put(type, table);
    for (Map.Entry<String, GuestMethod> entry : table.entrySet()) {
      if (entry.getValue() != inherited.get(entry.getKey())) {
        forward(writer, entry.getKey(), entry.getValue());
      }
    }
    return HostClass.of(name, writer);
  }

  /**
   * Adds the methods that override or may be overridden. Calls of the others are bound statically.
   */
  private void addDeclared(GuestClass type, Map<String, GuestMethod> table) {
    for (GuestMethod method : type.methods.values()) {
      if (!method.isVirtual()) {
        continue;
      }
      String own = selector(method, method.isPackagePrivate());
      GuestMethod overridden = table.get(own);
      if (overridden != null || method.isOverridable()) {
        table.put(own, method);
      }
      if (!method.isPackagePrivate()) {
        table.replace(selector(method, true), method);
        // What the overridden method had taken over from a package-private one passes on too.
        if (overridden != null) {
          table.replace(selector(overridden, true), overridden, method);
        }
      }
    }
  }

  private void addImplemented(GuestClass type, Map<String, GuestMethod> table) {
    for (GuestClass supertype : type.supertypes) {
      if (supertype.isInterface()
          && !(type.superclass != null && type.superclass.isSubtypeOf(supertype))) {
        for (GuestMethod method : supertype.methods.values()) {
          if (method.isVirtual()) {
            table.put(selector(method, false), Resolution.select(type, method));
          }
        }
      }
    }
  }

  private void forward(ClassWriter writer, String selector, GuestMethod method) {
    HostCall entry = vm.code.entryOf(method);
    GeneratorAdapter code = HostClass.method(writer, 0, selector, entry.descriptor());
    code.loadArgs();
    entry.emit(code);
    code.returnValue();
    code.endMethod();
  }
}
