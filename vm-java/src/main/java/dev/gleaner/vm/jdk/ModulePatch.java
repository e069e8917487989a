package dev.gleaner.vm.jdk;

import java.io.InputStream;
import java.lang.module.ModuleDescriptor;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A module has no descriptor and no layer. It reads every other, and may use any service. */
final class ModulePatch {
  @Nullable String name;
  @Nullable ClassLoader loader;

  @Substitute
  boolean implIsExportedOrOpen(String packageName, ModulePatch other, boolean open) {
    return name == null || Modules.grants(name, packageName, other.name, open);
  }

  @Substitute
  boolean canRead(Module other) {
    return true;
  }

  @Substitute
  boolean canUse(Class<?> service) {
    return true;
  }

  @Substitute
  @Nullable InputStream getResourceAsStream(String path) {
    return Resources.open(path.startsWith("/") ? path.substring(1) : path, name != null);
  }

  @Substitute
  @Nullable ModuleDescriptor getDescriptor() {
    requireUnnamed();
    return null;
  }

  @Substitute
  @Nullable ModuleLayer getLayer() {
    requireUnnamed();
    return null;
  }

  @Substitute
  Set<String> getPackages() {
    throw Failures.unsupported("listing a module's packages");
  }

  @Substitute
  void ensureNativeAccess(Class<?> owner, String method, Class<?> caller, boolean jni) {
    throw Failures.unsupported("native code (" + owner.getName() + "." + method + ")");
  }

  @Inject
  void requireUnnamed() {
    if (name != null) {
      throw Failures.unsupported("the descriptors and layers of modules");
    }
  }
}
