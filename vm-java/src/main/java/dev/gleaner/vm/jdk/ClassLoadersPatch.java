package dev.gleaner.vm.jdk;

final class ClassLoadersPatch {
  private ClassLoadersPatch() {}

  @Substitute
  static void staticInitializer() {}

  @Substitute
  static ClassLoader appClassLoader() {
    return SystemLoader.APP;
  }

  @Substitute
  static ClassLoader platformClassLoader() {
    return SystemLoader.PLATFORM;
  }

  @Substitute
  static BuiltinClassLoaderPatch bootLoader() {
    throw Failures.unsupported("this use of the boot class loader");
  }
}
