package dev.gleaner.vm.link;

import static java.lang.invoke.LambdaMetafactory.FLAG_BRIDGES;
import static java.lang.invoke.LambdaMetafactory.FLAG_MARKERS;
import static java.lang.invoke.LambdaMetafactory.FLAG_SERIALIZABLE;
import static org.objectweb.asm.Opcodes.*;

import dev.gleaner.vm.classes.GuestClass;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

/** Makes the class behind a lambda or method reference. */
final class Lambdas {
  /** The static method that takes the captured values and returns an instance. */
  static final String FACTORY = "get$Lambda";

  private static final String INSTANCE = "INSTANCE";

  private final ClassNode node = new ClassNode();
  private final InvokeDynamicInsnNode site;
  private final Type self;
  private final Type[] captured;

  private Lambdas(String name, InvokeDynamicInsnNode site) {
    this.site = site;
    self = Type.getObjectType(name);
    captured = Type.getArgumentTypes(site.desc);
    node.visit(V25, ACC_FINAL | ACC_SYNTHETIC, name, null, "java/lang/Object", null);
  }

  static ClassNode classFor(String name, GuestClass caller, InvokeDynamicInsnNode site) {
    Lambdas lambda = new Lambdas(name, site);
    lambda.node.nestHostClass =
        caller.node.nestHostClass == null ? caller.name : caller.node.nestHostClass;
    lambda.addInterfacesAndMethods();
    lambda.addFactory();
    return lambda.node;
  }

  private void addInterfacesAndMethods() {
    Set<String> interfaces =
        new LinkedHashSet<>(List.of(Type.getReturnType(site.desc).getInternalName()));
    Set<Object> descriptors = new LinkedHashSet<>(List.of(site.bsmArgs[0]));
    Iterator<Object> extra = Arrays.asList(site.bsmArgs).listIterator(3);
    int flags = extra.hasNext() ? (Integer) extra.next() : 0;
    for (int n = (flags & FLAG_MARKERS) == 0 ? 0 : (Integer) extra.next(); n > 0; n--) {
      interfaces.add(((Type) extra.next()).getInternalName());
    }
    for (int n = (flags & FLAG_BRIDGES) == 0 ? 0 : (Integer) extra.next(); n > 0; n--) {
      descriptors.add(extra.next());
    }
    if ((flags & FLAG_SERIALIZABLE) != 0) {
      interfaces.add("java/io/Serializable");
    }
    node.interfaces.addAll(interfaces);
    for (Object descriptor : descriptors) {
      addMethod((Type) descriptor);
    }
  }

  private void addMethod(Type erased) {
    Handle target = (Handle) site.bsmArgs[1];
    Type instantiated = (Type) site.bsmArgs[2];
    Type owner = Type.getObjectType(target.getOwner());
    boolean constructs = target.getTag() == H_NEWINVOKESPECIAL;
    List<Type> parameters = new ArrayList<>(Arrays.asList(Type.getArgumentTypes(target.getDesc())));
    GuestCode code = GuestCode.begin(ACC_PUBLIC, site.name, erased.getDescriptor());
    if (constructs) {
      code.newInstance(owner);
      code.dup();
    } else if (target.getTag() != H_INVOKESTATIC) {
      parameters.addFirst(owner);
    }
    for (int i = 0; i < captured.length; i++) {
      code.loadThis();
      code.getField(self, field(i), captured[i]);
    }
    Type[] given = erased.getArgumentTypes();
    Type[] expected = instantiated.getArgumentTypes();
    for (int i = 0; i < given.length; i++) {
      Type parameter = parameters.get(captured.length + i);
      code.loadArg(i);
      code.convert(given[i], expected[i]);
      code.convert(expected[i], parameter);
    }
    int opcode =
        switch (target.getTag()) {
          case H_INVOKESTATIC -> INVOKESTATIC;
          case H_INVOKEVIRTUAL -> INVOKEVIRTUAL;
          case H_INVOKEINTERFACE -> INVOKEINTERFACE;
          default -> INVOKESPECIAL;
        };
    code.visitMethodInsn(
        opcode, target.getOwner(), target.getName(), target.getDesc(), target.isInterface());
    code.convert(constructs ? owner : Type.getReturnType(target.getDesc()), erased.getReturnType());
    code.returnValue();
    node.methods.add(code.finish(2 * captured.length));
  }

  private void addFactory() {
    GuestCode constructor =
        GuestCode.begin(ACC_PRIVATE, "<init>", Type.getMethodDescriptor(Type.VOID_TYPE, captured));
    for (int i = 0; i < captured.length; i++) {
      node.visitField(ACC_PRIVATE | ACC_FINAL, field(i), captured[i].getDescriptor(), null, null);
      constructor.loadThis();
      constructor.loadArg(i);
      constructor.putField(self, field(i), captured[i]);
    }
    constructor.returnValue();
    node.methods.add(constructor.finish(0));

    GuestCode factory = GuestCode.begin(ACC_STATIC, FACTORY, site.desc);
    if (captured.length > 0) {
      construct(factory);
    } else {
      // One instance serves every evaluation, as on HotSpot. A race merely makes two.
      node.visitField(ACC_PRIVATE | ACC_STATIC, INSTANCE, self.getDescriptor(), null, null);
      Label made = new Label();
      factory.getStatic(self, INSTANCE, self);
      factory.ifNonNull(made);
      construct(factory);
      factory.putStatic(self, INSTANCE, self);
      factory.mark(made);
      factory.getStatic(self, INSTANCE, self);
    }
    factory.returnValue();
    node.methods.add(factory.finish(0));
  }

  private void construct(GuestCode code) {
    code.newInstance(self);
    code.dup();
    code.loadArgs();
    code.invoke(
        INVOKESPECIAL, node.name, "<init>", Type.getMethodDescriptor(Type.VOID_TYPE, captured));
  }

  private static String field(int index) {
    return "arg$" + (index + 1);
  }
}
