package dev.gleaner.vm.jdk;

import org.jspecify.annotations.Nullable;

final class ConcurrentHashMapPatch {
  private ConcurrentHashMapPatch() {}

  /** The original parses generic signatures by reflection. */
  @Substitute
  static @Nullable Class<?> comparableClassFor(Object key) {
    return ClassPatch.comparableClassOf(key);
  }
}
