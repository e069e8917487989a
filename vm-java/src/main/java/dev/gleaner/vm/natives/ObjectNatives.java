package dev.gleaner.vm.natives;

import dev.gleaner.api.Memory;
import dev.gleaner.api.ObjectLayout;
import dev.gleaner.binding.Mutator;
import dev.gleaner.compiler.host.Trap;
import dev.gleaner.vm.classes.GuestClass;
import dev.gleaner.vm.runtime.JavaThread;
import java.util.concurrent.TimeUnit;

/** The natives of {@code Object} and {@code String}. */
public final class ObjectNatives {
  private ObjectNatives() {}

  public static int getClass(JavaThread thread, int object) {
    return thread.vm.constants.mirror(thread, thread.vm.classOf(object));
  }

  public static int hashCode(Mutator mutator, int object) {
    return mutator.identityHash(object);
  }

  public static int clone(JavaThread thread, int object) {
    GuestClass type = thread.vm.classOf(object);
    if (type.component == null
        && !type.isSubtypeOf(thread.vm.classes.load("java/lang/Cloneable"))) {
      throw new Trap("java/lang/CloneNotSupportedException", type.javaName());
    }
    long original = thread.push(object);
    int copy =
        type.component == null
            ? thread.newObject(type)
            : thread.newArray(type, thread.length(object));
    // The copy is fresh, so it needs no barrier.
    long from = thread.address(Memory.getInt(original));
    int header = ObjectLayout.HEADER_BYTES;
    Memory.copy(
        from + header, thread.address(copy) + header, thread.heap().types().sizeAt(from) - header);
    return ClassNatives.registerIfFinalizable(thread, type, copy);
  }

  public static void wait0(JavaThread thread, int object, long millis) {
    if (millis < 0) {
      throw new Trap("java/lang/IllegalArgumentException", "timeout value is negative");
    }
    thread.vm.monitors.await(
        thread, object, millis == 0 ? JavaThread.FOREVER : TimeUnit.MILLISECONDS.toNanos(millis));
  }

  public static void notify(JavaThread thread, int object) {
    thread.vm.monitors.signal(thread, object, 1);
  }

  public static void notifyAll(JavaThread thread, int object) {
    thread.vm.monitors.signal(thread, object, Integer.MAX_VALUE);
  }

  public static int intern(JavaThread thread, int string) {
    return thread.vm.strings.intern(thread, thread.vm.strings.read(thread, string), string);
  }
}
