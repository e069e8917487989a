package dev.gleaner.vm.jdk;

import org.jspecify.annotations.Nullable;

interface ConstructorAccessorPatch {
  @Nullable Object newInstance(@Nullable Object @Nullable [] arguments)
      throws ReflectiveOperationException;
}
