package dev.gleaner.vm.link;

import dev.gleaner.compiler.emit.Target;
import dev.gleaner.compiler.host.HostClass;
import dev.gleaner.compiler.ir.Effect;
import dev.gleaner.compiler.ir.HostCall;
import dev.gleaner.compiler.ir.Kind;
import dev.gleaner.compiler.ir.Position;
import dev.gleaner.vm.classes.GuestMethod;
import dev.gleaner.vm.classes.LinkageFailure;
import dev.gleaner.vm.natives.Forwarding;
import dev.gleaner.vm.runtime.Invoker;
import dev.gleaner.vm.runtime.JavaThread;
import dev.gleaner.vm.runtime.Vm;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;

/** Gives each guest method a host class of its own, generated when the host first needs it. */
public final class HostCode {
  private static final String THREAD = Type.getInternalName(JavaThread.class);

  public final Forwarding forwarding = new Forwarding();
  final Natives natives = new Natives();
  final CFunctions cFunctions;

  private final Vm vm;
  private final Map<GuestMethod, HostCall> entries = new HashMap<>();
  private final Map<GuestMethod, Invoker> invokers = new ConcurrentHashMap<>();
  private final List<LinkageFailure> failures = new ArrayList<>();

  public HostCode(Vm vm) {
    this.vm = vm;
    cFunctions = new CFunctions(vm);
  }

  /** Returns the call that runs exactly this method. */
  HostCall entryOf(GuestMethod method) {
    HostCall entry = entries.get(method);
    if (entry == null) {
      String name = method.node.name.replace("<", "").replace(">", "");
      String owner = "guest/" + method.owner.name + "$" + name + "$" + entries.size();
      String descriptor =
          vm.translator.target().descriptor(method.parameterKinds(), method.returnKind());
      entry =
          HostCall.of(
              owner, Target.METHOD, descriptor, HostCall.Hidden.MUTATOR_AND_TOP, Effect.THROWS);
      entries.put(method, entry);
      vm.loader.declare(owner, () -> generate(method, owner, descriptor));
    }
    return entry;
  }

  private HostClass generate(GuestMethod method, String name, String descriptor) {
    // A finalizer could call code that is not linked yet, and so re-enter the compiler.
    vm.heap.finalizers().beginYieldingDeferral();
    try {
      HostCall host = natives.find(method);
      return host == null && method.hasCode()
          ? vm.translator.translate(method, name)
          : wrap(method, host, name, descriptor);
    } finally {
      vm.heap.finalizers().endYieldingDeferral();
    }
  }

  /** Generates the class of a method without code: it calls the host's version, or fails. */
  private HostClass wrap(
      GuestMethod method, @Nullable HostCall host, String name, String descriptor) {
    ClassWriter writer = HostClass.begin(name, 0, "java/lang/Object");
    GeneratorAdapter code = HostClass.staticMethod(writer, Target.METHOD, descriptor);

    code.loadArgs(0, 2);
    code.visitMethodInsn(Opcodes.INVOKEVIRTUAL, THREAD, "setTop", "(J)V", false);
    LinkageFailure failure = null;
    if (host != null) {
      code.loadArgs(0, host.hidden() == HostCall.Hidden.NONE ? 0 : 1);
      code.loadArgs(2, method.parameterKinds().size());
      host.emit(code);
    } else if (Natives.isForwarded(method)) {
      forward(code, method);
    } else if (CFunctions.isDeclared(method)) {
      failure = cFunctions.bind(method, name, writer, code);

    } else if (Natives.doesNothing(method)) {
      pushZero(code, method.returnKind());

    } else {
      failure = whyMissing(method);
    }
    if (failure != null) {
      code.push(register(failure));
      Calls.FAIL.emit(code);
      pushZero(code, method.returnKind());
    }
    code.returnValue();
    code.endMethod();
    TreeMap<Integer, Position> positions =
        new TreeMap<>(Map.of(0, new Position(method, -1, -1, null)));
    return new HostClass(name, writer.toByteArray(), positions);
  }

  private static void forward(GeneratorAdapter code, GuestMethod method) {
    code.loadArg(0);
    code.push(method.owner.typeId());
    code.push(method.owner.slots.indexOf(method));
    List<Kind> parameters = method.parameterKinds();
    code.push(parameters.size());
    code.newArray(Type.LONG_TYPE);
    for (int i = 0; i < parameters.size(); i++) {
      code.dup();
      code.push(i);
      code.loadArg(2 + i);
      code.cast(parameters.get(i).hostType(), Type.LONG_TYPE);
      code.arrayStore(Type.LONG_TYPE);
    }
    code.visitMethodInsn(
        Opcodes.INVOKESTATIC,
        Type.getInternalName(Forwarding.class),
        "call",
        "(L" + THREAD + ";II[J)J",
        false);
    if (method.returnKind() != Kind.VOID) {
      code.cast(Type.LONG_TYPE, method.returnKind().hostType());
    }
  }

  private static LinkageFailure whyMissing(GuestMethod method) {
    return method.is(Opcodes.ACC_ABSTRACT)
        ? new LinkageFailure("AbstractMethodError", "Missing implementation of " + method)
        : LinkageFailure.unsupported("the native method " + method);
  }

  private static void pushZero(GeneratorAdapter code, Kind kind) {
    if (kind != Kind.VOID) {
      code.push(0);
      code.cast(Type.INT_TYPE, kind.hostType());
    }
  }

  /** Returns the number by which linked code names a failure. */
  synchronized int register(LinkageFailure failure) {
    failures.add(failure);
    return failures.size() - 1;
  }

  public synchronized LinkageFailure failure(int id) {
    return failures.get(id);
  }

  /** Returns the way to call a method from host code. No safepoint. */
  public Invoker invoker(GuestMethod method) {
    Invoker invoker = invokers.get(method);
    if (invoker == null) {
      synchronized (vm.loader) {
        HostCall entry = entryOf(method);
        String name = entry.owner() + "$invoker";
        vm.loader.declare(name, () -> generateInvoker(name, method, entry));
        invoker = (Invoker) vm.loader.instantiate(name);
        invokers.put(method, invoker);
      }
    }
    return invoker;
  }

  private static HostClass generateInvoker(String name, GuestMethod method, HostCall entry) {
    ClassWriter writer =
        HostClass.begin(name, 0, "java/lang/Object", Type.getInternalName(Invoker.class));
    HostClass.constructor(writer, "java/lang/Object");
    GeneratorAdapter code = HostClass.method(writer, 0, "call", "(L" + THREAD + ";J[J)J");
    code.loadArgs(0, 2);
    List<Kind> parameters = method.parameterKinds();
    for (int i = 0; i < parameters.size(); i++) {
      code.loadArg(2);
      code.push(i);
      code.arrayLoad(Type.LONG_TYPE);
      code.cast(Type.LONG_TYPE, parameters.get(i).hostType());
    }
    entry.emit(code);
    Kind result = method.returnKind();
    if (result == Kind.VOID) {
      code.push(0);
    }
    code.cast(result == Kind.VOID ? Type.INT_TYPE : result.hostType(), Type.LONG_TYPE);
    code.returnValue();
    code.endMethod();
    return HostClass.of(name, writer);
  }
}
