package dev.gleaner.vm.jdk;

import java.io.InputStream;
import java.net.URL;
import java.util.Enumeration;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

@SuppressWarnings({"NullAway.Init", "NonFinalStaticField"})
final class BootLoaderPatch {
  static Module UNNAMED_MODULE;
  static ConcurrentHashMap<?, ?> CLASS_LOADER_VALUE_MAP;

  private BootLoaderPatch() {}

  @Substitute
  static void staticInitializer() {
    UNNAMED_MODULE = Modules.create(null, null);
    CLASS_LOADER_VALUE_MAP = new ConcurrentHashMap<>();
  }

  /** A native method is bound by the VM, or fails when it is called. */
  @Substitute
  static void loadLibrary(String name) {}

  @Substitute
  static @Nullable Class<?> loadClassOrNull(String name) {
    return SystemLoader.find(name, false);
  }

  @Substitute
  static boolean hasClassPath() {
    return false;
  }

  @Substitute
  static @Nullable URL findResource(String name) {
    return Resources.first(name, true);
  }

  @Substitute
  static @Nullable URL findResource(String module, String name) {
    return Resources.first(name, true);
  }

  @Substitute
  static Enumeration<URL> findResources(String name) {
    return Resources.all(name, true);
  }

  @Substitute
  static @Nullable InputStream findResourceAsStream(String module, String name) {
    return Resources.open(name, true);
  }
}
