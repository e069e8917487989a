package dev.gleaner.vm.jdk;

/** The tests of a pattern switch that take more than one instruction. */
final class SwitchLabels {
  private SwitchLabels() {}

  static boolean isNumber(Object value, int label) {
    return value instanceof Number number
        ? number.intValue() == label
        : value instanceof Character c && c == label;
  }

  static boolean isConstant(Object value, Class<?> enumClass, String name) {
    return enumClass.isInstance(value) && ((Enum<?>) value).name().equals(name);
  }
}
