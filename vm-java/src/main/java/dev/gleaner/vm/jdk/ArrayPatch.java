package dev.gleaner.vm.jdk;

final class ArrayPatch {
  private ArrayPatch() {}

  @Substitute
  static Object multiNewArray(Class<?> component, int[] lengths) {
    if (lengths.length == 0) {
      throw new IllegalArgumentException("Wrong number of dimensions");
    }
    Class<?> arrayClass = component;
    for (int i = 0; i < lengths.length; i++) {
      arrayClass = java.lang.reflect.Array.newInstance(arrayClass, 0).getClass();
    }
    return NestedArrays.create(arrayClass, lengths);
  }
}
