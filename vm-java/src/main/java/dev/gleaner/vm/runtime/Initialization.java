package dev.gleaner.vm.runtime;

import dev.gleaner.api.Memory;
import dev.gleaner.api.ObjectLayout;
import dev.gleaner.compiler.runtime.GuestException;
import dev.gleaner.vm.classes.ClassTable;
import dev.gleaner.vm.classes.GuestClass;
import dev.gleaner.vm.classes.GuestField;
import dev.gleaner.vm.classes.GuestMethod;
import dev.gleaner.vm.classes.LinkageFailure;
import dev.gleaner.vm.runtime.JavaThread.Status;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Opcodes;

/** Initializes classes, as section 5.5 of the JVM specification says. */
public final class Initialization {
  /** Each of these is the door to a part of the JDK that cannot work here. */
  private static final Map<String, String> UNSUPPORTED =
      Map.of(
          "java/lang/ModuleLayer",
          "module layers",
          "java/lang/ThreadBuilders$BoundVirtualThread",
          "virtual threads",
          "java/lang/invoke/MethodHandleNatives",
          "method handles",
          "java/lang/invoke/MethodType",
          "method handles");

  /** Whether each class is initialized, by type id. Compiled code reads it. */
  public final boolean[] done = new boolean[ClassTable.MAX_CLASSES];

  private final Vm vm;

  // Guarded by this.
  private final Map<GuestClass, JavaThread> initializers = new HashMap<>();
  private final Set<JavaThread> waiters = new HashSet<>();

  /** For each class whose initializer threw, the root of a description of what. */
  private final Map<GuestClass, Long> failures = new HashMap<>();

  Initialization(Vm vm) {
    this.vm = vm;
  }

  /**
   * Tells whether a class is initialized, after doing so if that takes no guest code. No safepoint.
   */
  public synchronized boolean tryInitialize(GuestClass type) {
    if (done[type.typeId()]) {
      return true;
    }
    if (type.methods.containsKey("<clinit>()V") || !stringVariables(type).isEmpty()) {
      return false;
    }
    for (GuestClass before : prerequisites(type)) {
      if (!tryInitialize(before)) {
        return false;
      }
    }
    done[type.typeId()] = true;
    return true;
  }

  public void initialize(JavaThread thread, GuestClass type) {
    if (done[type.typeId()] || tryInitialize(type) || !claim(thread, type)) {
      return;
    }
    // With a reserve, the depth at which a class is first used cannot make it unusable for ever.
    boolean outermost = !thread.initializing;
    long top = outermost ? thread.borrowReserve() : thread.top();
    thread.initializing = true;
    long working = thread.top();
    boolean succeeded = false;
    try {
      run(thread, type);
      succeeded = true;
    } catch (GuestException e) {
      thread.setTop(working);
      throw recordFailure(thread, type, e);
    } finally {
      thread.initializing = !outermost;
      thread.setTop(top);
      finish(type, succeeded);
    }
  }

  /** Tells whether this thread must run the initializer, after waiting for any other that does. */
  private boolean claim(JavaThread thread, GuestClass type) {
    String unsupported = UNSUPPORTED.get(type.name);
    if (unsupported != null) {
      throw LinkageFailure.unsupported(unsupported + " (" + type + ")").toTrap();
    }
    Long failure;
    while (true) {
      synchronized (this) {
        JavaThread initializer = initializers.get(type);
        if (done[type.typeId()] || initializer == thread) {
          return false;
        }
        if (initializer == null) {
          failure = failures.get(type);
          if (failure != null) {
            break;
          }
          initializers.put(type, thread);
          return true;
        }
        waiters.add(thread);
      }
      thread.await(Status.RUNNABLE, JavaThread.FOREVER, () -> !isWaiting(thread));
    }
    int mirror = vm.constants.mirror(thread, type);
    GuestMethod error = vm.guestMethod("Failures", "uninitializable");
    throw Exceptions.wrap(thread, (int) thread.call(error, mirror, Memory.getInt(failure)));
  }

  private synchronized boolean isWaiting(JavaThread thread) {
    return waiters.contains(thread);
  }

  private void run(JavaThread thread, GuestClass type) {
    for (GuestField field : stringVariables(type)) {
      Memory.putInt(field.place(), vm.strings.intern(thread, (String) field.node.value));
    }
    for (GuestClass before : prerequisites(type)) {
      initialize(thread, before);
    }
    GuestMethod initializer = type.methods.get("<clinit>()V");
    if (initializer != null) {
      thread.call(initializer);
    }
  }

  /** Returns what the caller must throw, and keeps a description for later users of the class. */
  private GuestException recordFailure(JavaThread thread, GuestClass type, GuestException cause) {
    long description = vm.heap.globals().add(ObjectLayout.NULL);
    synchronized (this) {
      failures.put(type, description);
    }
    long throwable = thread.push(vm.exceptions.unwrap(thread, cause));
    thread.borrowReserve();
    GuestMethod describe = vm.guestMethod("Failures", "describe");
    Memory.putInt(description, (int) thread.call(describe, Memory.getInt(throwable)));
    GuestMethod asError = vm.guestMethod("Failures", "asError");
    return Exceptions.wrap(thread, (int) thread.call(asError, Memory.getInt(throwable)));
  }

  private synchronized void finish(GuestClass type, boolean succeeded) {
    initializers.remove(type);
    // Compiled code takes no lock to read the flag, so the statics must be visible before it.
    java.lang.invoke.VarHandle.releaseFence();
    done[type.typeId()] = succeeded;
    for (JavaThread waiter : waiters) {
      waiter.wake();
    }
    waiters.clear();
  }

  /** Returns the static fields that start as a string. Reads of final ones are linked to it. */
  private static List<GuestField> stringVariables(GuestClass type) {
    List<GuestField> fields = new ArrayList<>(0);
    for (GuestField field : type.fields.values()) {
      if (field.node.value instanceof String
          && field.is(Opcodes.ACC_STATIC)
          && !field.is(Opcodes.ACC_FINAL)) {
        fields.add(field);
      }
    }
    return fields;
  }

  /** Returns the superclass, then the interfaces that have default methods. */
  private static List<GuestClass> prerequisites(GuestClass type) {
    List<GuestClass> classes = new ArrayList<>();
    if (type.superclass != null && !type.isInterface()) {
      classes.add(type.superclass);
      addInterfacesWithDefaults(type, classes);
    }
    return classes;
  }

  private static void addInterfacesWithDefaults(GuestClass type, List<GuestClass> classes) {
    for (GuestClass implemented : type.interfaces) {
      addInterfacesWithDefaults(implemented, classes);
      for (GuestMethod method : implemented.methods.values()) {
        if (!method.is(Opcodes.ACC_ABSTRACT | Opcodes.ACC_STATIC)) {
          classes.add(implemented);
          break;
        }
      }
    }
  }
}
