package dev.gleaner.vm.jdk;

import org.jspecify.annotations.Nullable;

final class HashMapPatch {
  private HashMapPatch() {}

  /** The original parses generic signatures by reflection. */
  @Substitute
  static @Nullable Class<?> comparableClassFor(Object key) {
    return ClassPatch.comparableClassOf(key);
  }
}
