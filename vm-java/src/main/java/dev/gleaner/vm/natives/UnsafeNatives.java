package dev.gleaner.vm.natives;

import dev.gleaner.api.Memory;
import dev.gleaner.api.ObjectLayout;
import dev.gleaner.binding.Mutator;
import dev.gleaner.compiler.host.Trap;
import dev.gleaner.vm.classes.GuestClass;
import dev.gleaner.vm.classes.GuestField;
import dev.gleaner.vm.runtime.JavaThread;
import dev.gleaner.vm.runtime.JavaThread.Status;
import java.util.concurrent.TimeUnit;
import org.objectweb.asm.Opcodes;

/** The natives of {@code Unsafe} other than its accessors, which are intrinsics. */
public final class UnsafeNatives {
  private UnsafeNatives() {}

  /** Returns an instance field's offset, or a static field's address. */
  public static long objectFieldOffset1(JavaThread thread, int unsafe, int mirror, int name) {
    GuestField field = ClassNatives.field(thread, mirror, name);
    // Code that names a constant is linked to the string itself, so the field is still empty.
    if (field.node.value instanceof String text
        && field.is(Opcodes.ACC_STATIC)
        && field.is(Opcodes.ACC_FINAL)) {
      Memory.putInt(field.place(), thread.vm.strings.intern(thread, text));
    }
    return field.place();
  }

  public static int arrayBaseOffset0(Mutator mutator, int unsafe, int mirror) {
    return mutator.heap().types().fixedBytes(ClassNatives.reflected(mutator, mirror).typeId());
  }

  public static int arrayIndexScale0(Mutator mutator, int unsafe, int mirror) {
    return mutator.heap().types().elementBytes(ClassNatives.reflected(mutator, mirror).typeId());
  }

  public static void ensureClassInitialized0(JavaThread thread, int unsafe, int mirror) {
    thread.vm.initialization.initialize(thread, ClassNatives.reflected(thread, mirror));
  }

  public static boolean shouldBeInitialized0(JavaThread thread, int unsafe, int mirror) {
    return !thread.vm.initialization.done[ClassNatives.reflected(thread, mirror).typeId()];
  }

  public static int allocateInstance(JavaThread thread, int unsafe, int mirror) {
    GuestClass type = ClassNatives.reflected(thread, mirror);
    if (type.is(Opcodes.ACC_ABSTRACT)) {
      throw new Trap("java/lang/InstantiationException", type.javaName());
    }
    thread.vm.initialization.initialize(thread, type);
    return ClassNatives.registerIfFinalizable(thread, type, thread.newObject(type));
  }

  /**
   * Allocates an instance of any class, even an abstract one, and does not initialize the class.
   */
  public static int allocateBare(JavaThread thread, int mirror) {
    return thread.newObject(ClassNatives.reflected(thread, mirror));
  }

  public static void park(JavaThread thread, int unsafe, boolean absolute, long time) {
    boolean timed = absolute || time != 0;
    long nanos = absolute ? TimeUnit.MILLISECONDS.toNanos(time - System.currentTimeMillis()) : time;
    thread.await(
        timed ? Status.TIMED_WAITING : Status.WAITING,
        timed ? nanos : JavaThread.FOREVER,
        () -> thread.permit.get() || thread.vm.threads.isInterrupted(thread));
    thread.permit.set(false);
  }

  public static long allocateMemory0(int unsafe, long bytes) {
    return reallocateMemory0(unsafe, 0, bytes);
  }

  public static long reallocateMemory0(int unsafe, long address, long bytes) {
    try {
      return Memory.reallocate(address, bytes);
    } catch (OutOfMemoryError e) {
      return 0;
    }
  }

  public static void freeMemory0(int unsafe, long address) {
    Memory.free(address);
  }

  public static void setMemory0(
      Mutator mutator, int unsafe, int object, long offset, long bytes, byte value) {
    Memory.fill(address(mutator, object, offset), bytes, value);
  }

  public static void copyMemory0(
      Mutator mutator, int unsafe, int source, long from, int target, long to, long bytes) {
    Memory.copy(address(mutator, source, from), address(mutator, target, to), bytes);
  }

  public static void copySwapMemory0(
      Mutator mutator,
      int unsafe,
      int source,
      long from,
      int target,
      long to,
      long bytes,
      long elementBytes) {
    copyMemory0(mutator, unsafe, source, from, target, to, bytes);
    long start = address(mutator, target, to);
    for (long element = start; element < start + bytes; element += elementBytes) {
      for (long low = element, high = element + elementBytes - 1; low < high; low++, high--) {
        byte swapped = Memory.getByte(low);
        Memory.putByte(low, Memory.getByte(high));
        Memory.putByte(high, swapped);
      }
    }
  }

  private static long address(Mutator mutator, int object, long offset) {
    return object == ObjectLayout.NULL ? offset : mutator.address(object) + offset;
  }
}
