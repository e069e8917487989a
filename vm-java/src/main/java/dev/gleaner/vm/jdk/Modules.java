package dev.gleaner.vm.jdk;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Modules that know their names, and ask the host's for the rest. */
final class Modules {
  private static final Map<String, Module> BY_NAME = new ConcurrentHashMap<>();

  private Modules() {}

  private static native @Nullable String moduleNameOf(Class<?> type);

  static native boolean grants(
      String module, String packageName, @Nullable String other, boolean open);

  static native String[] providersOf(String service);

  static Module create(@Nullable String name, @Nullable ClassLoader loader) {
    ModulePatch module = UnsafePatch.allocateBare(ModulePatch.class);
    module.name = name;
    module.loader = loader;
    return (Module) (Object) module;
  }

  static Module of(Class<?> type) {
    String name = moduleNameOf(type);
    return name == null ? SystemLoader.APP.getUnnamedModule() : named(name);
  }

  static Module named(String name) {
    Module fresh = create(name, null);
    Module known = BY_NAME.putIfAbsent(name, fresh);
    return known == null ? fresh : known;
  }
}
