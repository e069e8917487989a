package dev.gleaner.vm.jdk;

import java.lang.reflect.Method;

final class ReflectionPatch {
  private ReflectionPatch() {}

  static native Class<?> getCallerClass();

  /** Such methods need no special call, because {@link #getCallerClass} looks past reflection. */
  @Substitute
  static boolean isCallerSensitive(Method method) {
    return false;
  }

  @Substitute
  static boolean areNestMates(Class<?> one, Class<?> other) {
    return one.isNestmateOf(other);
  }
}
