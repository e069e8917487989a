package dev.gleaner.vm.jdk;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** The JDK's own accessors rest on method handles. */
final class ReflectionFactoryPatch {
  @Substitute
  MethodAccessorPatch newMethodAccessor(Method method, boolean callerSensitive) {
    return new CallAccessor(method);
  }

  @Substitute
  ConstructorAccessorPatch newConstructorAccessor(Constructor<?> constructor) {
    return new CallAccessor(constructor);
  }

  @Substitute
  FieldAccessorPatch newFieldAccessor(Field field, boolean override) {
    boolean trusted = ((FieldPatch) (Object) field).trustedFinal;
    return new FieldAccess(field, Modifier.isFinal(field.getModifiers()) && (!override || trusted));
  }
}
