package dev.gleaner.vm.jdk;

import org.jspecify.annotations.Nullable;

/** All classes share one name space, and report the boot loader. */
final class ClassLoaderPatch {
  private ClassLoaderPatch() {}

  @Substitute
  static void staticInitializer() {}

  @Substitute
  static @Nullable ClassLoader getSystemClassLoader() {
    return null;
  }
}
