package dev.gleaner.vm.jdk;

import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A program may make class loaders that delegate, but none that defines classes. */
@SuppressWarnings("NullAway.Init")
final class ClassLoaderPatch {
  String name;
  String nameAndId;
  @Nullable ClassLoader parent;
  Module unnamedModule;
  ConcurrentHashMap<?, ?> packages;

  native Package definePackage(Class<?> member);

  @Substitute
  static ClassLoader getSystemClassLoader() {
    return SystemLoader.APP;
  }

  @Substitute
  static @Nullable Class<?> findBootstrapClass(String name) {
    return SystemLoader.find(name, false);
  }

  @Substitute
  @Nullable Class<?> findLoadedClass0(String name) {
    return (Object) this == SystemLoader.APP ? SystemLoader.find(name, true) : null;
  }
}
