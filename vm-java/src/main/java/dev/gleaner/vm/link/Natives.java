package dev.gleaner.vm.link;

import dev.gleaner.binding.Mutator;
import dev.gleaner.compiler.ir.Effect;
import dev.gleaner.compiler.ir.HostCall;
import dev.gleaner.compiler.ir.Kind;
import dev.gleaner.vm.classes.GuestMethod;
import dev.gleaner.vm.classes.Patches;
import dev.gleaner.vm.natives.ArrayNatives;
import dev.gleaner.vm.natives.ClassNatives;
import dev.gleaner.vm.natives.Forwarding;
import dev.gleaner.vm.natives.GcNatives;
import dev.gleaner.vm.natives.MemberNatives;
import dev.gleaner.vm.natives.ModuleNatives;
import dev.gleaner.vm.natives.ObjectNatives;
import dev.gleaner.vm.natives.ReferenceNatives;
import dev.gleaner.vm.natives.StackNatives;
import dev.gleaner.vm.natives.StreamNatives;
import dev.gleaner.vm.natives.SystemNatives;
import dev.gleaner.vm.natives.ThreadNatives;
import dev.gleaner.vm.natives.UnsafeNatives;
import dev.gleaner.vm.natives.ZipNatives;
import dev.gleaner.vm.runtime.JavaThread;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Binds native methods to the public static methods of {@code dev.gleaner.vm.natives}, by name and
 * by the kinds of receiver, parameters and result. A reference is an int.
 *
 * <p>A host method may first take the thread. As a {@link JavaThread}, that makes it a safepoint,
 * called with the top published and its arguments not rooted. As a {@link Mutator}, or without it,
 * it is a leaf: it must neither allocate nor wait, and is called without storing roots.
 */
public final class Natives {
  /** The host class that serves each guest class. */
  public static final Map<String, Class<?>> HOSTS =
      Map.ofEntries(
          Map.entry("dev/gleaner/guest/Gc", GcNatives.class),
          Map.entry("java/lang/Object", ObjectNatives.class),
          Map.entry("java/lang/String", ObjectNatives.class),
          Map.entry("java/lang/Class", ClassNatives.class),
          Map.entry("java/lang/System", SystemNatives.class),
          Map.entry("java/lang/Runtime", SystemNatives.class),
          Map.entry("java/lang/Shutdown", SystemNatives.class),
          Map.entry("jdk/internal/misc/VM", SystemNatives.class),
          Map.entry("jdk/internal/util/SystemProps", SystemNatives.class),
          Map.entry("java/lang/Thread", ThreadNatives.class),
          Map.entry("java/lang/Throwable", StackNatives.class),
          Map.entry("java/lang/StackTraceElement", StackNatives.class),
          Map.entry("jdk/internal/reflect/Reflection", StackNatives.class),
          Map.entry("java/lang/reflect/Array", ArrayNatives.class),
          Map.entry("java/lang/ref/Reference", ReferenceNatives.class),
          Map.entry("java/lang/reflect/Executable", MemberNatives.class),
          Map.entry("java/io/FileDescriptor", StreamNatives.class),
          Map.entry("java/io/FileInputStream", StreamNatives.class),
          Map.entry("java/io/FileOutputStream", StreamNatives.class),
          Map.entry("java/io/RandomAccessFile", StreamNatives.class),
          Map.entry("java/util/zip/Adler32", ZipNatives.class),
          Map.entry("java/util/zip/CRC32", ZipNatives.class),
          Map.entry("java/util/zip/Deflater", ZipNatives.class),
          Map.entry("java/util/zip/Inflater", ZipNatives.class),
          Map.entry(Patches.PACKAGE + "Members", MemberNatives.class),
          Map.entry(Patches.PACKAGE + "Modules", ModuleNatives.class),
          Map.entry(Patches.PACKAGE + "Resources", ModuleNatives.class),
          Map.entry("jdk/internal/misc/Unsafe", UnsafeNatives.class),
          Map.entry(Patches.PACKAGE + "Finalizers", ReferenceNatives.class),
          Map.entry(Patches.PACKAGE + "Launcher", ThreadNatives.class));

  /** Natives that return zero, null or nothing, by owner and name. */
  public static final Set<String> EMPTY =
      Set.of(
          "java/io/FileDescriptor.getAppend",
          "java/io/FileDescriptor.getHandle",
          "java/lang/Class.getConstantPool",
          "java/lang/NullPointerException.getExtendedNPEMessage",
          "java/lang/ProcessImpl.init",
          "java/lang/Shutdown.beforeHalt",
          "java/lang/Thread.clearInterruptEvent",
          "java/lang/Thread.ensureMaterializedForStackWalk",
          "java/lang/Thread.findScopedValueBindings",
          "java/lang/Thread.setPriority0",
          "jdk/internal/misc/CDS.getCDSConfigStatus",
          "jdk/internal/misc/CDS.getRandomSeedForDumping",
          "jdk/internal/misc/CDS.initializeFromArchive",
          "jdk/internal/misc/VM.initialize",
          "jdk/internal/vm/ContinuationSupport.isSupported0");

  private final Map<Class<?>, Map<String, Method>> methods = new HashMap<>();

  /** Tells whether a method is a native one that has nothing to do here. */
  static boolean doesNothing(GuestMethod method) {
    String name = method.node.name;
    return method.owner.module() != null
        && (name.equals("registerNatives")
            || name.equals("initIDs")
            || EMPTY.contains(method.owner.name + "." + name)
            // The host's own class has run these.
            || (name.startsWith("init")
                && method.node.desc.equals("()V")
                && Forwarding.CLASSES.contains(method.owner.name)));
  }

  /** Tells whether a method that {@link #find} does not know runs as the host JDK's own. */
  static boolean isForwarded(GuestMethod method) {
    return method.is(Opcodes.ACC_NATIVE)
        && Forwarding.CLASSES.contains(method.owner.name)
        && !doesNothing(method);
  }

  /**
   * Returns the host's version of a method, or null. A safepoint is marked as taking the top,
   * though it is the caller that publishes it.
   */
  public @Nullable HostCall find(GuestMethod guest) {
    Class<?> host = guest.hasCode() ? null : HOSTS.get(guest.owner.name);
    if (host == null) {
      return null;
    }
    Method method =
        methods
            .computeIfAbsent(host, Natives::index)
            .get(key(guest.node.name, guest.parameterKinds(), guest.returnKind()));
    if (method == null) {
      return null;
    }
    Class<?> first = method.getParameterCount() == 0 ? null : method.getParameterTypes()[0];
    HostCall.Hidden hidden =
        first == JavaThread.class
            ? HostCall.Hidden.MUTATOR_AND_TOP
            : first == Mutator.class ? HostCall.Hidden.MUTATOR : HostCall.Hidden.NONE;
    return HostCall.of(
        Type.getInternalName(host),
        method.getName(),
        Type.getMethodDescriptor(method),
        hidden,
        Effect.THROWS);
  }

  private static Map<String, Method> index(Class<?> host) {
    Map<String, Method> index = new HashMap<>();
    for (Method method : host.getDeclaredMethods()) {
      if (Modifier.isPublic(method.getModifiers())) {
        List<Kind> parameters = new ArrayList<>();
        for (Class<?> parameter : method.getParameterTypes()) {
          if (parameter.isPrimitive()) {
            parameters.add(Kind.of(Type.getType(parameter)));
          }
        }
        index.put(key(method.getName(), parameters, Kind.of(Type.getReturnType(method))), method);
      }
    }
    return index;
  }

  private static String key(String name, List<Kind> parameters, Kind result) {
    StringBuilder key = new StringBuilder(name).append(' ');
    for (Kind parameter : parameters) {
      key.append(parameter.hostType());
    }
    return key.append(result.hostType()).toString();
  }
}
