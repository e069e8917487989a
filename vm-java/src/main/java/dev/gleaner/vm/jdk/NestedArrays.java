package dev.gleaner.vm.jdk;

import java.lang.reflect.Array;

/** Allocates arrays of several dimensions. */
final class NestedArrays {
  private NestedArrays() {}

  static Object create(Class<?> arrayClass, int[] lengths) {
    for (int length : lengths) {
      if (length < 0) {
        throw new NegativeArraySizeException(Integer.toString(length));
      }
    }
    return fill(arrayClass.getComponentType(), lengths, 0);
  }

  private static Object fill(Class<?> component, int[] lengths, int level) {
    Object array = Array.newInstance(component, lengths[level]);
    for (int i = 0; level + 1 < lengths.length && i < lengths[level]; i++) {
      ((Object[]) array)[i] = fill(component.getComponentType(), lengths, level + 1);
    }
    return array;
  }
}
