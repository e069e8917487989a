package dev.gleaner.vm.jdk;

import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

final class ReflectionPatch {
  private ReflectionPatch() {}

  static native Class<?> getCallerClass();

  static native boolean verifyMemberAccess(
      Class<?> user, Class<?> owner, @Nullable Class<?> receiver, int modifiers);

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
