package dev.gleaner.vm.jdk;

import java.io.InputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.net.URL;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import org.jspecify.annotations.Nullable;

final class ClassPatch {
  @Nullable String name;
  @Nullable Module module;
  @Nullable ProtectionDomain protectionDomain;
  volatile Object @Nullable [] enumConstants;

  /** The class that this mirror stands for. */
  @Inject int typeId;

  native boolean isEnum();

  native String resolveName(String name);

  @Inject
  native String internedName();

  @Inject
  native Object @Nullable [] enumValues();

  @Inject
  native boolean comparesToItself();

  @Inject
  native int fieldModifiers(String name);

  @Inject
  native Class<?> fieldType(String name);

  @Substitute
  String initClassName() {
    name = internedName();
    return name;
  }

  /** The original calls {@code values} by reflection, which is slow to start. */
  @Substitute
  Object @Nullable [] getEnumConstantsShared() {
    if (enumConstants == null && isEnum()) {
      enumConstants = enumValues();
    }
    return enumConstants;
  }

  /** Returns the class of a name as {@link Class#forName} takes it, or null. */
  @Inject
  static native @Nullable Class<?> find(String name);

  @Substitute
  static Class<?> forName0(
      String name, boolean initialize, @Nullable ClassLoader loader, Class<?> caller)
      throws ClassNotFoundException {
    Class<?> type =
        loader == null || loader instanceof SystemLoader || name.startsWith("[")
            ? SystemLoader.find(name, loader != null && loader != SystemLoader.PLATFORM)
            : loader.loadClass(name);
    if (type == null) {
      throw new ClassNotFoundException(name);
    }
    if (initialize) {
      Launcher.initialize(type);
    }
    return type;
  }

  @Inject
  Class<?> self() {
    return (Class<?>) (Object) this;
  }

  @Substitute
  Field[] getDeclaredFields0(boolean publicOnly) {
    return Members.fieldsOf(self(), publicOnly);
  }

  @Substitute
  Method[] getDeclaredMethods0(boolean publicOnly) {
    return (Method[]) Members.executablesOf(self(), false, publicOnly);
  }

  @Substitute
  Constructor<?>[] getDeclaredConstructors0(boolean publicOnly) {
    return (Constructor<?>[]) Members.executablesOf(self(), true, publicOnly);
  }

  @Substitute
  java.lang.reflect.RecordComponent[] getRecordComponents0() {
    return Members.componentsOf(self());
  }

  @Substitute
  Module getModule() {
    if (module == null) {
      module = Modules.of(self());
    }
    return module;
  }

  @Substitute
  @Nullable ClassLoader getClassLoader() {
    return getModule().getClassLoader();
  }

  @Substitute
  @Nullable ClassLoader getClassLoader0() {
    return getClassLoader();
  }

  @Substitute
  @Nullable Package getPackage() {
    return (getClassLoader() == null ? SystemLoader.PLATFORM : SystemLoader.APP).packageOf(self());
  }

  @Substitute
  ProtectionDomain getProtectionDomain() {
    if (protectionDomain == null) {
      String home = Resources.homeOf(self().getNestHost());
      CodeSource source =
          home == null ? null : new CodeSource(Resources.toUrl(home), (CodeSigner[]) null);
      protectionDomain = new ProtectionDomain(source, null, getClassLoader(), null);
    }
    return protectionDomain;
  }

  @Substitute
  @Nullable InputStream getResourceAsStream(String name) {
    return SystemLoader.APP.getResourceAsStream(resolveName(name));
  }

  @Substitute
  @Nullable URL getResource(String name) {
    return SystemLoader.APP.getResource(resolveName(name));
  }

  /** Returns the class of {@code key} if it is comparable to itself, and otherwise null. */
  @Inject
  static @Nullable Class<?> comparableClassOf(Object key) {
    return key instanceof Comparable && ((ClassPatch) (Object) key.getClass()).comparesToItself()
        ? key.getClass()
        : null;
  }
}
