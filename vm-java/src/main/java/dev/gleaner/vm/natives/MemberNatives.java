package dev.gleaner.vm.natives;

import static dev.gleaner.api.ObjectLayout.NULL;

import dev.gleaner.api.Memory;
import dev.gleaner.vm.classes.GuestClass;
import dev.gleaner.vm.classes.GuestField;
import dev.gleaner.vm.classes.GuestMethod;
import dev.gleaner.vm.classes.Patches;
import dev.gleaner.vm.classes.Resolution;
import dev.gleaner.vm.runtime.JavaThread;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.ParameterNode;
import org.objectweb.asm.tree.RecordComponentNode;

/** The natives of reflection: they describe a class's members, and call its methods. */
public final class MemberNatives {
  /** A guest object that gets its fields one by one, as HotSpot gives them, with no constructor. */
  private static final class Description {
    private final JavaThread thread;
    private final GuestClass type;
    private final long top;
    private final long root;

    Description(JavaThread thread, String simpleName) {
      this.thread = thread;
      type = thread.vm.classes.load("java/lang/reflect/" + simpleName);
      thread.vm.initialization.initialize(thread, type);
      top = thread.top();
      root = thread.push(thread.newObject(type));
    }

    Description reference(String field, int value) {
      thread.write(Memory.getInt(root), type.placeOf(field), value);
      return this;
    }

    Description number(String field, int value) {
      Memory.putInt(thread.address(Memory.getInt(root)) + type.placeOf(field), value);
      return this;
    }

    Description flag(String field, boolean value) {
      Memory.putByte(
          thread.address(Memory.getInt(root)) + type.placeOf(field), (byte) (value ? 1 : 0));
      return this;
    }

    Description text(String field, @Nullable String value) {
      return reference(field, value == null ? NULL : thread.vm.strings.intern(thread, value));
    }

    Description mirror(String field, Type value) {
      return reference(field, ClassNatives.mirror(thread, value));
    }

    Description annotations(String field, @Nullable Object annotations) {
      return reference(field, unparsed(thread, annotations));
    }

    int finish() {
      thread.setTop(top);
      return Memory.getInt(root);
    }
  }

  private MemberNatives() {}

  /** Returns a mark that there are annotations, which makes reading them fail, or else null. */
  static int unparsed(JavaThread thread, @Nullable Object annotations) {
    return annotations == null ? NULL : thread.newBytes(new byte[0], 0);
  }

  public static int fieldsOf(JavaThread thread, int mirror, boolean publicOnly) {
    List<GuestField> fields = new ArrayList<>();
    for (GuestField field : ClassNatives.reflected(thread, mirror).fields.values()) {
      if (!Patches.isInjected(field.node.invisibleAnnotations)
          && (!publicOnly || field.is(Opcodes.ACC_PUBLIC))) {
        fields.add(field);
      }
    }
    return thread.newArray(
        "[Ljava/lang/reflect/Field;", fields.size(), i -> describe(thread, fields.get(i)));
  }

  private static int describe(JavaThread thread, GuestField field) {
    boolean trusted =
        field.is(Opcodes.ACC_STATIC) || field.owner.is(Opcodes.ACC_RECORD) || field.owner.hidden;
    return new Description(thread, "Field")
        .mirror("clazz", field.owner.type)
        .text("name", field.node.name)
        .mirror("type", Type.getType(field.node.desc))
        .number("modifiers", field.node.access & 0xFFFF)
        .flag("trustedFinal", trusted && field.is(Opcodes.ACC_FINAL))
        .text("signature", field.node.signature)
        .annotations("annotations", field.node.visibleAnnotations)
        .finish();
  }

  public static int executablesOf(
      JavaThread thread, int mirror, boolean constructors, boolean publicOnly) {
    List<GuestMethod> methods = new ArrayList<>();
    for (GuestMethod method : ClassNatives.reflected(thread, mirror).slots) {
      String name = method.node.name;
      if ((constructors ? name.equals("<init>") : !name.startsWith("<"))
          && !Patches.isInjected(method.node.invisibleAnnotations)
          && (!publicOnly || method.is(Opcodes.ACC_PUBLIC))) {
        methods.add(method);
      }
    }
    return thread.newArray(
        constructors ? "[Ljava/lang/reflect/Constructor;" : "[Ljava/lang/reflect/Method;",
        methods.size(),
        i -> describe(thread, methods.get(i)));
  }

  private static int describe(JavaThread thread, GuestMethod method) {
    MethodNode node = method.node;
    boolean constructor = node.name.equals("<init>");
    Type[] parameters = Type.getArgumentTypes(node.desc);
    Description description =
        new Description(thread, constructor ? "Constructor" : "Method")
            .mirror("clazz", method.owner.type)
            .number("slot", method.owner.slots.indexOf(method))
            .number("modifiers", node.access & 0xFFFF)
            .reference(
                "parameterTypes",
                thread.newArray(
                    "[Ljava/lang/Class;",
                    parameters.length,
                    i -> ClassNatives.mirror(thread, parameters[i])))
            .reference("exceptionTypes", ClassNatives.mirrors(thread, node.exceptions))
            .text("signature", node.signature)
            .annotations("annotations", node.visibleAnnotations)
            .annotations("parameterAnnotations", node.visibleParameterAnnotations);
    if (!constructor) {
      description
          .text("name", node.name)
          .mirror("returnType", Type.getReturnType(node.desc))
          .annotations("annotationDefault", node.annotationDefault);
    }
    return description.finish();
  }

  public static int componentsOf(JavaThread thread, int mirror) {
    GuestClass record = ClassNatives.reflected(thread, mirror);
    List<RecordComponentNode> components =
        Objects.requireNonNullElse(record.node.recordComponents, List.of());
    return thread.newArray(
        "[Ljava/lang/reflect/RecordComponent;",
        components.size(),
        i -> describe(thread, record, components.get(i)));
  }

  private static int describe(JavaThread thread, GuestClass record, RecordComponentNode node) {
    return new Description(thread, "RecordComponent")
        .mirror("clazz", record.type)
        .text("name", node.name)
        .mirror("type", Type.getType(node.descriptor))
        .reference(
            "accessor",
            describe(thread, Resolution.method(record, node.name, "()" + node.descriptor, false)))
        .text("signature", node.signature)
        .annotations("annotations", node.visibleAnnotations)
        .finish();
  }

  public static int getParameters0(JavaThread thread, int executable) {
    List<ParameterNode> parameters = reflected(thread, executable).node.parameters;
    if (parameters == null) {
      return NULL;
    }
    long root = thread.push(executable);
    return thread.newArray(
        "[Ljava/lang/reflect/Parameter;",
        parameters.size(),
        i ->
            new Description(thread, "Parameter")
                .text("name", parameters.get(i).name)
                .number("modifiers", parameters.get(i).access)
                .number("index", i)
                .reference("executable", Memory.getInt(root))
                .finish());
  }

  /** Calls a method or constructor, whose arguments are of exactly the right classes. */
  public static int call(JavaThread thread, int executable, int receiver, int arguments) {
    GuestMethod adapter = thread.vm.callSites.reflectiveCall(reflected(thread, executable));
    return (int) thread.call(adapter, receiver, arguments);
  }

  private static GuestMethod reflected(JavaThread thread, int executable) {
    GuestClass type = thread.vm.classOf(executable);
    GuestClass owner =
        ClassNatives.reflected(thread, thread.read(executable, type.placeOf("clazz")));
    return owner.slots.get(thread.read(executable, type.placeOf("slot")));
  }
}
