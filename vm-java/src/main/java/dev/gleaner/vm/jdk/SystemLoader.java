package dev.gleaner.vm.jdk;

import java.io.InputStream;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The application and platform class loaders. Both only look into the VM's one name space, in which
 * every class of the JDK counts as the boot loader's.
 */
final class SystemLoader extends ClassLoader {
  static final SystemLoader PLATFORM = create("platform", null);
  static final SystemLoader APP = create("app", PLATFORM);

  private SystemLoader() {}

  /** Skips the constructor, which would start a thread and prepare for defining classes. */
  private static SystemLoader create(String name, @Nullable ClassLoader parent) {
    SystemLoader loader = UnsafePatch.allocateBare(SystemLoader.class);
    ClassLoaderPatch fields = (ClassLoaderPatch) (Object) loader;
    fields.name = name;
    fields.nameAndId = "'" + name + "'";
    fields.parent = parent;
    fields.unnamedModule = Modules.create(null, loader);
    fields.packages = new ConcurrentHashMap<>();
    return loader;
  }

  /** Returns a class of the JDK or, if that is allowed, of the program; otherwise null. */
  static @Nullable Class<?> find(String name, boolean orProgram) {
    Class<?> type = ClassPatch.find(name);
    return type != null && (orProgram || type.getClassLoader() == null) ? type : null;
  }

  /** Returns a class's package, with the titles and versions that its jar gives it. */
  synchronized @Nullable Package packageOf(Class<?> type) {
    if (type.isPrimitive() || type.isArray()) {
      return null;
    }
    String name = type.getPackageName();
    if (this == APP && getDefinedPackage(name) == null) {
      @Nullable String[] about = Resources.describePackage(type.getNestHost());
      return definePackage(name, about[0], about[1], about[2], about[3], about[4], about[5], null);
    }
    return ((ClassLoaderPatch) (Object) this).definePackage(type);
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    Class<?> type = name.startsWith("[") ? null : find(name, this == APP);
    if (type == null) {
      throw new ClassNotFoundException(name);
    }
    return type;
  }

  @Override
  protected @Nullable URL findResource(String name) {
    return this == APP ? Resources.first(name, false) : null;
  }

  @Override
  protected Enumeration<URL> findResources(String name) {
    return this == APP ? Resources.all(name, false) : Collections.emptyEnumeration();
  }

  @Override
  public @Nullable InputStream getResourceAsStream(String name) {
    InputStream in = Resources.open(name, true);
    return in == null && this == APP ? Resources.open(name, false) : in;
  }
}
