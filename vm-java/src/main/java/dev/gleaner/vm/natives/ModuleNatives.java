package dev.gleaner.vm.natives;

import static dev.gleaner.api.ObjectLayout.NULL;

import dev.gleaner.vm.classes.GuestClass;
import dev.gleaner.vm.runtime.JavaThread;
import java.lang.module.ModuleDescriptor;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/** What the guest's modules and class loaders ask of the host's modules and of the class path. */
public final class ModuleNatives {
  private ModuleNatives() {}

  /** Returns the name of a class's module, or null for a class of the program. */
  public static int moduleNameOf(JavaThread thread, int mirror) {
    return thread.vm.strings.create(thread, ClassNatives.reflected(thread, mirror).module());
  }

  /**
   * Tells whether a module of the JDK exports or opens a package to another, or to all for null.
   */
  public static boolean grants(
      JavaThread thread, int moduleName, int packageName, int otherName, boolean open) {
    Module module = module(thread, moduleName);
    String name = thread.vm.strings.read(thread, packageName);
    if (otherName == NULL) {
      return open ? module.isOpen(name) : module.isExported(name);
    }
    Module other = module(thread, otherName);
    return open ? module.isOpen(name, other) : module.isExported(name, other);
  }

  private static Module module(JavaThread thread, int name) {
    return ModuleLayer.boot().findModule(thread.vm.strings.read(thread, name)).orElseThrow();
  }

  /** Returns the JDK's providers of a service, each module's name followed by the class's. */
  public static int providersOf(JavaThread thread, int serviceName) {
    String service = thread.vm.strings.read(thread, serviceName);
    List<Module> modules = new ArrayList<>(ModuleLayer.boot().modules());
    modules.sort(Comparator.comparing(Module::getName));
    List<String> pairs = new ArrayList<>();
    for (Module module : modules) {
      for (ModuleDescriptor.Provides provides : module.getDescriptor().provides()) {
        if (provides.service().equals(service)) {
          for (String provider : provides.providers()) {
            pairs.addAll(List.of(module.getName(), provider));
          }
        }
      }
    }
    return thread.vm.strings.createAll(thread, pairs);
  }

  public static int read(JavaThread thread, int path, boolean inJdk) {
    String name = thread.vm.strings.read(thread, path);
    byte[] bytes =
        thread.blocking(
            () ->
                inJdk ? thread.vm.classes.files.readFromJdk(name) : thread.vm.classPath.read(name));
    return bytes == null ? NULL : thread.newBytes(bytes, bytes.length);
  }

  public static int locate(JavaThread thread, int path, boolean inJdk) {
    String name = thread.vm.strings.read(thread, path);
    return thread.vm.strings.createAll(
        thread,
        thread.blocking(
            () ->
                inJdk
                    ? thread.vm.classes.files.locateInJdk(name)
                    : thread.vm.classPath.locate(name)));
  }

  public static int homeOf(JavaThread thread, int mirror) {
    String file = ClassNatives.reflected(thread, mirror).name + ".class";
    return thread.vm.strings.create(
        thread, thread.blocking(() -> thread.vm.classPath.homeOf(file)));
  }

  public static int describePackage(JavaThread thread, int mirror) {
    String name = ClassNatives.reflected(thread, mirror).name;
    Manifest manifest = thread.blocking(() -> thread.vm.classPath.manifestOf(name + ".class"));
    Attributes own = manifest.getAttributes(GuestClass.packageOf(name) + "/");
    List<@Nullable String> values = new ArrayList<>();
    for (String part : List.of("Specification-", "Implementation-")) {
      for (String key : List.of(part + "Title", part + "Version", part + "Vendor")) {
        boolean overridden = own != null && own.getValue(key) != null;
        values.add((overridden ? own : manifest.getMainAttributes()).getValue(key));
      }
    }
    return thread.vm.strings.createAll(thread, values);
  }
}
