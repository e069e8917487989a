package dev.gleaner.vm.jdk;

import java.io.InputStream;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

final class ClassPatch {
  @Nullable String name;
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

  /** Returns a field that is good for asking its offset, and little else. */
  @Substitute
  Field getDeclaredField(String name) throws NoSuchFieldException {
    int modifiers = fieldModifiers(name);
    if (modifiers < 0) {
      throw new NoSuchFieldException(name);
    }
    FieldPatch field = UnsafePatch.allocateBare(FieldPatch.class);
    field.clazz = this;
    field.name = name.intern();
    field.type = fieldType(name);
    field.modifiers = modifiers;
    return (Field) (Object) field;
  }

  @Inject
  static native byte @Nullable [] readResource(String path);

  @Substitute
  @Nullable InputStream getResourceAsStream(String name) {
    byte[] bytes = readResource(resolveName(name));
    return bytes == null ? null : new java.io.ByteArrayInputStream(bytes);
  }

  @Substitute
  Module getModule() {
    throw Failures.unsupported("modules (Class.getModule)");
  }

  /** Returns the class of {@code key} if it is comparable to itself, and otherwise null. */
  @Inject
  static @Nullable Class<?> comparableClassOf(Object key) {
    return key instanceof Comparable && ((ClassPatch) (Object) key.getClass()).comparesToItself()
        ? key.getClass()
        : null;
  }
}
