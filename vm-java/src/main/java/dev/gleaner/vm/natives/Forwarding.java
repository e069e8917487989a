package dev.gleaner.vm.natives;

import dev.gleaner.api.Memory;
import dev.gleaner.compiler.host.Trap;
import dev.gleaner.compiler.runtime.GuestException;
import dev.gleaner.vm.classes.GuestClass;
import dev.gleaner.vm.classes.GuestMethod;
import dev.gleaner.vm.classes.Resolution;
import dev.gleaner.vm.runtime.Exceptions;
import dev.gleaner.vm.runtime.JavaThread;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Runs a native method as the host JDK's own, on {@linkplain HostCopy copies} of its arguments. The
 * guest and the host share one process, so file descriptors and raw addresses mean the same to
 * both, and results and error messages are HotSpot's.
 */
public final class Forwarding {
  /** The classes whose natives only talk to the operating system or to zlib. */
  public static final Set<String> CLASSES =
      Set.of(
          "java/io/Console",
          "java/io/FileCleanable",
          "java/io/FileDescriptor",
          "java/io/FileInputStream",
          "java/io/FileOutputStream",
          "java/io/RandomAccessFile",
          "java/io/UnixFileSystem",
          "java/lang/ProcessEnvironment",
          "java/util/TimeZone",
          "java/util/zip/Adler32",
          "java/util/zip/CRC32",
          "java/util/zip/Deflater",
          "java/util/zip/Inflater",
          "jdk/internal/io/JdkConsoleImpl",
          "sun/nio/ch/FileDispatcherImpl",
          "sun/nio/ch/FileKey",
          "sun/nio/ch/IOUtil",
          "sun/nio/ch/NativeThread",
          "sun/nio/ch/UnixDispatcher",
          "sun/nio/ch/UnixFileDispatcherImpl",
          "sun/nio/fs/LinuxNativeDispatcher",
          "sun/nio/fs/UnixFileSystem",
          "sun/nio/fs/UnixNativeDispatcher");

  private static final String UNIX_EXCEPTION = "sun/nio/fs/UnixException";

  private final Map<GuestMethod, Method> twins = new ConcurrentHashMap<>();

  /** Runs the method in this slot of a class, in a safe region. The receiver comes first. */
  public static long call(JavaThread thread, int typeId, int slot, long[] arguments) {
    GuestMethod method = thread.vm.classes.withTypeId(typeId).slots.get(slot);
    return thread.vm.code.forwarding.run(thread, method, true, arguments);
  }

  /** Runs a method that is given addresses in the heap, and so must hold off collections. */
  static long callCritical(JavaThread thread, String owner, String name, long... arguments) {
    GuestMethod method = thread.vm.classes.load(owner).method(name);
    return thread.vm.code.forwarding.run(thread, method, false, arguments);
  }

  /** Returns the host's version of a method. */
  public static Method twinOf(GuestMethod method) {
    for (Method twin : HostCopy.classOf(method.owner).getDeclaredMethods()) {
      if (twin.getName().equals(method.node.name)
          && Type.getMethodDescriptor(twin).equals(method.node.desc)) {
        return HostCopy.open(twin);
      }
    }
    throw new IllegalStateException("the host has no " + method);
  }

  private long run(JavaThread thread, GuestMethod method, boolean mayBlock, long[] arguments) {
    Method twin = twins.computeIfAbsent(method, Forwarding::twinOf);
    long top = thread.top();
    HostCopy copy = new HostCopy(thread);
    int first = method.is(Opcodes.ACC_STATIC) ? 0 : 1;
    Object receiver = first == 0 ? null : copy.toHost(twin.getDeclaringClass(), arguments[0]);
    Class<?>[] types = twin.getParameterTypes();
    @Nullable Object[] values = new Object[types.length];
    for (int i = 0; i < types.length; i++) {
      values[i] = copy.toHost(types[i], arguments[first + i]);
    }

    Object result = null;
    Throwable thrown = null;
    if (mayBlock) {
      thread.enterSafeRegion();
    }
    try {
      result = twin.invoke(receiver, values);
    } catch (InvocationTargetException e) {
      thrown = e.getCause();
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    } finally {
      if (mayBlock) {
        thread.leaveSafeRegion();
      }
    }

    copy.writeBack();
    thread.setTop(top);
    if (thrown != null) {
      throw toGuest(thread, thrown);
    }
    return copy.toGuest(result);
  }

  private static GuestException toGuest(JavaThread thread, Throwable thrown) {
    String name = Type.getInternalName(thrown.getClass());
    if (!name.equals(UNIX_EXCEPTION)) {
      return new Trap(name, thrown.getMessage());
    }
    // This one carries a number, from which the JDK picks the exception that users see.
    GuestClass type = thread.vm.classes.load(name);
    thread.vm.initialization.initialize(thread, type);
    long root = thread.push(thread.newObject(type));
    thread.call(
        Resolution.method(type, "<init>", "(I)V", false),
        Memory.getInt(root),
        HostCopy.getInt(thrown, "errno"));
    return Exceptions.wrap(thread, Memory.getInt(root));
  }
}
