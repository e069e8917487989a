package dev.gleaner.vm.jdk;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;

@SuppressWarnings("NullAway.Init")
final class MethodHandlesLookupPatch {
  Class<?> lookupClass;
  int allowedModes;

  @Substitute
  static void staticInitializer() {}

  @Substitute
  Class<?> ensureInitialized(Class<?> type) {
    Launcher.initialize(type);
    return type;
  }

  @Substitute
  VarHandlePatch findVarHandle(Class<?> holder, String name, Class<?> type)
      throws ReflectiveOperationException {
    return find(holder, name, type, false);
  }

  @Substitute
  VarHandlePatch findStaticVarHandle(Class<?> holder, String name, Class<?> type)
      throws ReflectiveOperationException {
    return find(holder, name, type, true);
  }

  @Substitute
  VarHandlePatch unreflectVarHandle(Field field) throws ReflectiveOperationException {
    return find(
        field.getDeclaringClass(),
        field.getName(),
        field.getType(),
        Modifier.isStatic(field.getModifiers()));
  }

  @Inject
  VarHandlePatch find(Class<?> holder, String name, Class<?> type, boolean isStatic)
      throws ReflectiveOperationException {
    for (Class<?> owner = holder; owner != null; owner = owner.getSuperclass()) {
      ClassPatch declared = (ClassPatch) (Object) owner;
      int modifiers = declared.fieldModifiers(name);
      if (modifiers >= 0 && declared.fieldType(name) == type) {
        if (Modifier.isStatic(modifiers) != isStatic) {
          throw new IllegalAccessException("no such field: " + holder.getName() + "." + name);
        }
        if (!ReflectionPatch.verifyMemberAccess(lookupClass, owner, null, modifiers)) {
          throw new IllegalAccessException(
              "member is not accessible: " + holder.getName() + "." + name);
        }
        if (isStatic) {
          Launcher.initialize(owner);
        }
        VarHandlePatch handle =
            VarHandlePatch.of(
                holder, type, UnsafePatch.getUnsafe().objectFieldOffset1(owner, name));
        if (Modifier.isFinal(modifiers)) {
          handle.writeTag = 0;
        }
        return handle;
      }
    }
    throw new NoSuchFieldException(
        "no such field: " + holder.getName() + "." + name + "/" + type.getName());
  }
}
