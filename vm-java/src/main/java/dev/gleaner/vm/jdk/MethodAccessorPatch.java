package dev.gleaner.vm.jdk;

import java.lang.reflect.InvocationTargetException;
import org.jspecify.annotations.Nullable;

interface MethodAccessorPatch {
  @Nullable Object invoke(@Nullable Object receiver, @Nullable Object @Nullable [] arguments)
      throws InvocationTargetException;

  @Nullable Object invoke(
      @Nullable Object receiver, @Nullable Object @Nullable [] arguments, Class<?> caller)
      throws InvocationTargetException;
}
