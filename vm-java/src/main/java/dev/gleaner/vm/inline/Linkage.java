package dev.gleaner.vm.inline;

import static dev.gleaner.api.ObjectLayout.NULL;

import dev.gleaner.api.Memory;
import dev.gleaner.binding.FastPaths;
import dev.gleaner.compiler.host.CodeLoader;
import dev.gleaner.compiler.runtime.Access;
import dev.gleaner.compiler.runtime.GuestException;
import dev.gleaner.vm.classes.ClassTable;
import dev.gleaner.vm.classes.Subtypes;
import dev.gleaner.vm.runtime.Exceptions;
import dev.gleaner.vm.runtime.JavaThread;
import dev.gleaner.vm.runtime.Monitors;
import dev.gleaner.vm.runtime.TypeErrors;
import dev.gleaner.vm.runtime.Vm;

/**
 * What linked code calls. A method whose name ends in "Slowly" is the slow path of its namesake.
 *
 * <p>Each VM's {@link CodeLoader} has a copy of this class, so the VM's tables are constants.
 */
public final class Linkage {
  private static final Vm VM = (Vm) CodeLoader.of(Linkage.class).runtime();
  private static final FastPaths PATHS = VM.heap.fastPaths();
  private static final Object[] SHAPES = VM.shapes.byTypeId;
  private static final boolean[] INITIALIZED = VM.initialization.done;
  private static final boolean[] INSTANTIABLE = VM.shapes.instantiable;
  private static final long[] MIRRORS = VM.constants.mirrorSlots;
  private static final long SUBTYPES = VM.classes.subtypes.address();

  private Linkage() {}

  /** The mask is narrower than the header's, so that the JIT drops the tables' bounds checks. */
  private static int typeOf(int object) {
    return Access.header(object) & (ClassTable.MAX_CLASSES - 1);
  }

  /** Returns the host object on which to make a virtual call. */
  public static Object shapeOf(int object) {
    return SHAPES[typeOf(object)];
  }

  public static boolean initialize(int type) {
    return INITIALIZED[type];
  }

  public static void initializeSlowly(JavaThread thread, long top, int type) {
    thread.setTop(top);
    VM.initialization.initialize(thread, VM.classes.withTypeId(type));
  }

  public static boolean prepareNew(int type) {
    return INSTANTIABLE[type];
  }

  public static void prepareNewSlowly(JavaThread thread, long top, int type) {
    initializeSlowly(thread, top, type);
    VM.shapes.prepareNew(VM.classes.withTypeId(type));
  }

  public static int constant(long slot) {
    return Memory.getInt(slot);
  }

  public static int constantSlowly(JavaThread thread, long top, long slot) {
    thread.setTop(top);
    return VM.constants.fill(thread, slot);
  }

  public static int classOf(int object) {
    long slot = MIRRORS[typeOf(object)];
    return slot == 0 ? NULL : Memory.getInt(slot);
  }

  public static int classOfSlowly(JavaThread thread, long top, int object) {
    thread.setTop(top);
    return VM.constants.mirror(thread, VM.classOf(object));
  }

  private static boolean isInColumn(int type, int column) {
    return (Memory.getByte(row(type) + (column >>> 3)) & (1 << (column & 7))) != 0;
  }

  private static long row(int type) {
    return SUBTYPES + (long) type * Subtypes.ROW_BYTES;
  }

  public static boolean isExactly(int object, int type) {
    return object != NULL && typeOf(object) == type;
  }

  public static boolean isListed(int object, int column) {
    return object != NULL && isInColumn(typeOf(object), column);
  }

  public static boolean isInstance(int object, int type) {
    return object != NULL
        && (typeOf(object) == type || VM.classOf(object).isSubtypeOf(VM.classes.withTypeId(type)));
  }

  public static void castExactly(int object, int type) {
    if (object != NULL && typeOf(object) != type) {
      TypeErrors.checkCast(VM.classOf(object), VM.classes.withTypeId(type));
    }
  }

  public static void castListed(int object, int column, int type) {
    if (object != NULL && !isInColumn(typeOf(object), column)) {
      TypeErrors.checkCast(VM.classOf(object), VM.classes.withTypeId(type));
    }
  }

  public static void checkStore(int array, int index, int value) {
    if (value != NULL) {
      long row = row(typeOf(array));
      int type = typeOf(value);
      if (Memory.getInt(row + Subtypes.COMPONENT) != type
          && !isInColumn(type, Memory.getInt(row + Subtypes.COMPONENT_COLUMN))
          && index >= 0
          && index < Access.length(array)) {
        TypeErrors.checkStore(VM.classOf(value), VM.classOf(array));
      }
    }
  }

  public static boolean lock(JavaThread thread, int object) {
    return Monitors.tryEnter(thread, object, PATHS.address(object));
  }

  public static void lockSlowly(JavaThread thread, long top, int object) {
    thread.setTop(top);
    VM.monitors.enter(thread, object);
  }

  public static void unlock(JavaThread thread, int object) {
    Monitors.exit(thread, object, PATHS.address(object));
  }

  public static GuestException wrap(JavaThread thread, int throwable) {
    return Exceptions.wrap(thread, throwable);
  }

  public static int unwrap(JavaThread thread, GuestException exception) {
    return Exceptions.take(thread, exception);
  }

  public static int unwrapSlowly(JavaThread thread, long top, GuestException exception) {
    thread.setTop(top);
    return VM.exceptions.unwrap(thread, exception);
  }

  /** Throws the error of a place that could not be linked. */
  public static void fail(int failure) {
    throw VM.code.failure(failure).toTrap();
  }

  /** Stores a reference for {@code Unsafe}, whose null object means a static field. */
  public static void putReference(JavaThread thread, int object, long address, int value) {
    if (object == NULL) {
      Memory.putInt(address, value);
    } else {
      PATHS.write(thread, object, address, value);
    }
  }

  public static int compareAndExchangeReference(
      JavaThread thread, int object, long address, int expected, int value) {
    return object == NULL
        ? Memory.compareAndExchangeInt(address, expected, value)
        : PATHS.compareAndExchange(thread, object, address, expected, value);
  }

  public static boolean compareAndSetReference(
      JavaThread thread, int object, long address, int expected, int value) {
    return compareAndExchangeReference(thread, object, address, expected, value) == expected;
  }
}
