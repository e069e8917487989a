package dev.gleaner.vm.jdk;

import java.lang.invoke.VarHandle;
import java.lang.invoke.WrongMethodTypeException;
import java.lang.reflect.Array;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A handle is a plain descriptor. The linker turns each access into calls of these methods and
 * Unsafe's.
 */
@SuppressWarnings("NullAway.Init")
final class VarHandlePatch {
  /** The class of the first coordinate. */
  @Inject Class<?> holder;

  @Inject Class<?> valueType;

  /** The first letter of the value type's descriptor, with L for arrays too. */
  @Inject char tag;

  /** The tag for accesses that write. It matches no type if the variable is final. */
  @Inject char writeTag;

  /** Of the field, or of the first element. */
  @Inject long offset;

  /** The bytes from one index to the next, or zero for a field. */
  @Inject int stride;

  /** How many elements of the array one value covers. */
  @Inject int span;

  @Inject boolean swapsBytes;

  @Substitute
  static void staticInitializer() {}

  @Inject
  static VarHandlePatch of(Class<?> holder, Class<?> valueType, long offset) {
    VarHandlePatch handle = UnsafePatch.allocateBare(VarHandlePatch.class);
    handle.holder = holder;
    handle.valueType = valueType;
    // The name of an array class ends in its component's descriptor.
    handle.tag = valueType.isPrimitive() ? valueType.arrayType().getName().charAt(1) : 'L';
    handle.writeTag = handle.tag;
    handle.offset = offset;
    return handle;
  }

  /** Returns a handle on the elements of {@code arrayClass}, seen as those of {@code viewClass}. */
  @Inject
  static VarHandlePatch ofElements(Class<?> arrayClass, Class<?> viewClass) {
    if (!viewClass.isArray()) {
      throw new IllegalArgumentException("not an array: " + viewClass);
    }
    UnsafePatch unsafe = UnsafePatch.getUnsafe();
    VarHandlePatch handle =
        of(arrayClass, viewClass.getComponentType(), unsafe.arrayBaseOffset(arrayClass));
    handle.stride = unsafe.arrayIndexScale(arrayClass);
    handle.span = unsafe.arrayIndexScale(viewClass) / handle.stride;
    return handle;
  }

  @Substitute
  Class<?> varType() {
    return valueType;
  }

  @Substitute
  List<Class<?>> coordinateTypes() {
    return isStatic() ? List.of() : stride == 0 ? List.of(holder) : List.of(holder, int.class);
  }

  @Substitute
  boolean isAccessModeSupported(VarHandle.AccessMode mode) {
    throw Failures.unsupported("VarHandle.isAccessModeSupported");
  }

  @Substitute
  java.lang.invoke.MethodType accessModeType(VarHandle.AccessMode mode) {
    throw Failures.unsupported("method handles (VarHandle.accessModeType)");
  }

  /** An offset in an object is far below any address. */
  @Inject
  boolean isStatic() {
    return offset > Integer.MAX_VALUE;
  }

  @Substitute
  VarHandlePatch withInvokeExactBehavior() {
    return this;
  }

  @Inject
  long offsetOf() {
    return checkCoordinates(isStatic());
  }

  @Inject
  long offsetOf(Object object) {
    checkHolder(object);
    return checkCoordinates(stride == 0 && !isStatic());
  }

  @Inject
  long offsetOf(Object array, int index) {
    checkHolder(array);
    checkCoordinates(stride != 0);
    int length = Array.getLength(array) - span + 1;
    if (index < 0 || index >= length) {
      throw new ArrayIndexOutOfBoundsException(
          "Index " + index + " out of bounds for length " + length);
    }
    return offset + (long) index * stride;
  }

  @Inject
  void checkHolder(Object object) {
    if (object.getClass() != holder) {
      var _ = holder.cast(object);
    }
  }

  @Inject
  long checkCoordinates(boolean match) {
    if (!match) {
      throw new WrongMethodTypeException("wrong number of coordinates for a VarHandle");
    }
    return offset;
  }

  @Inject
  void checkValue(@Nullable Object value, @Nullable Object array) {
    if (value != null && value.getClass() != valueType && valueType != Object.class) {
      var _ = valueType.cast(value);
    }
    if (value != null
        && array != null
        && array.getClass() != holder
        && !array.getClass().getComponentType().isInstance(value)) {
      throw new ArrayStoreException();
    }
  }

  @Inject
  static short reorder(short value, VarHandlePatch handle) {
    return handle.swapsBytes ? Short.reverseBytes(value) : value;
  }

  @Inject
  static char reorder(char value, VarHandlePatch handle) {
    return handle.swapsBytes ? Character.reverseBytes(value) : value;
  }

  @Inject
  static int reorder(int value, VarHandlePatch handle) {
    return handle.swapsBytes ? Integer.reverseBytes(value) : value;
  }

  @Inject
  static long reorder(long value, VarHandlePatch handle) {
    return handle.swapsBytes ? Long.reverseBytes(value) : value;
  }

  @Inject
  static float reorder(float value, VarHandlePatch handle) {
    return Float.intBitsToFloat(reorder(Float.floatToRawIntBits(value), handle));
  }

  @Inject
  static double reorder(double value, VarHandlePatch handle) {
    return Double.longBitsToDouble(reorder(Double.doubleToRawLongBits(value), handle));
  }
}
