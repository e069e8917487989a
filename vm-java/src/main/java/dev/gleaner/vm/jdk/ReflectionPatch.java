package dev.gleaner.vm.jdk;

final class ReflectionPatch {
  private ReflectionPatch() {}

  static native Class<?> getCallerClass();
}
