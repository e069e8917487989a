package dev.gleaner.vm.jdk;

import java.lang.reflect.Array;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

final class ArrayPatch {
  private ArrayPatch() {}

  @Substitute
  static Object multiNewArray(Class<?> component, int[] lengths) {
    if (lengths.length == 0) {
      throw new IllegalArgumentException("Wrong number of dimensions");
    }
    Class<?> arrayClass = component;
    for (int i = 0; i < lengths.length; i++) {
      arrayClass = Array.newInstance(arrayClass, 0).getClass();
    }
    return NestedArrays.create(arrayClass, lengths);
  }

  @Substitute
  static Object get(Object array, int index) {
    checkIndex(array, index);
    return switch (array) {
      case boolean[] values -> values[index];
      case char[] values -> values[index];
      case byte[] values -> values[index];
      case short[] values -> values[index];
      case int[] values -> values[index];
      case long[] values -> values[index];
      case float[] values -> values[index];
      case double[] values -> values[index];
      default -> ((Object[]) array)[index];
    };
  }

  @Substitute
  static void set(Object array, int index, @Nullable Object value) {
    checkIndex(array, index);
    Class<?> type = array.getClass().getComponentType();
    if (!Members.fits(value, type)) {
      throw new IllegalArgumentException(
          type.isPrimitive() ? "argument type mismatch" : "array element type mismatch");
    }
    if (!type.isPrimitive()) {
      @Nullable Object[] values = (Object[]) array;
      values[index] = value;
      return;
    }
    Object box = Objects.requireNonNull(Members.widen(value, type));
    switch (array) {
      case boolean[] values -> values[index] = (Boolean) box;
      case char[] values -> values[index] = (Character) box;
      case byte[] values -> values[index] = ((Number) box).byteValue();
      case short[] values -> values[index] = ((Number) box).shortValue();
      case int[] values -> values[index] = ((Number) box).intValue();
      case long[] values -> values[index] = ((Number) box).longValue();
      case float[] values -> values[index] = ((Number) box).floatValue();
      default -> ((double[]) array)[index] = ((Number) box).doubleValue();
    }
  }

  @Inject
  static void checkIndex(Object array, int index) {
    if (index >= Array.getLength(array) || index < 0) {
      throw new ArrayIndexOutOfBoundsException();
    }
  }

  @Inject
  static Object primitives(Object array) {
    if (array instanceof Object[]) {
      throw new IllegalArgumentException("Argument is not an array of primitive type");
    }
    return array;
  }

  @Inject
  static Object getAs(Object array, int index, Class<?> type) {
    Object value = get(primitives(array), index);
    if (!Members.fits(value, type)) {
      throw new IllegalArgumentException("argument type mismatch");
    }
    return Objects.requireNonNull(Members.widen(value, type));
  }

  @Substitute
  static boolean getBoolean(Object array, int index) {
    return (Boolean) getAs(array, index, boolean.class);
  }

  @Substitute
  static char getChar(Object array, int index) {
    return (Character) getAs(array, index, char.class);
  }

  @Substitute
  static byte getByte(Object array, int index) {
    return ((Number) getAs(array, index, byte.class)).byteValue();
  }

  @Substitute
  static short getShort(Object array, int index) {
    return ((Number) getAs(array, index, short.class)).shortValue();
  }

  @Substitute
  static int getInt(Object array, int index) {
    return ((Number) getAs(array, index, int.class)).intValue();
  }

  @Substitute
  static long getLong(Object array, int index) {
    return ((Number) getAs(array, index, long.class)).longValue();
  }

  @Substitute
  static float getFloat(Object array, int index) {
    return ((Number) getAs(array, index, float.class)).floatValue();
  }

  @Substitute
  static double getDouble(Object array, int index) {
    return ((Number) getAs(array, index, double.class)).doubleValue();
  }

  @Substitute
  static void setBoolean(Object array, int index, boolean value) {
    set(primitives(array), index, value);
  }

  @Substitute
  static void setChar(Object array, int index, char value) {
    set(primitives(array), index, value);
  }

  @Substitute
  static void setByte(Object array, int index, byte value) {
    set(primitives(array), index, value);
  }

  @Substitute
  static void setShort(Object array, int index, short value) {
    set(primitives(array), index, value);
  }

  @Substitute
  static void setInt(Object array, int index, int value) {
    set(primitives(array), index, value);
  }

  @Substitute
  static void setLong(Object array, int index, long value) {
    set(primitives(array), index, value);
  }

  @Substitute
  static void setFloat(Object array, int index, float value) {
    set(primitives(array), index, value);
  }

  @Substitute
  static void setDouble(Object array, int index, double value) {
    set(primitives(array), index, value);
  }
}
