package dev.gleaner.vm.jdk;

import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Checks the arguments of a reflective call, and makes it. */
final class CallAccessor implements MethodAccessorPatch, ConstructorAccessorPatch {
  private final Executable target;
  private final Class<?>[] parameters;

  CallAccessor(Executable target) {
    this.target = target;
    parameters = target.getParameterTypes();
    Launcher.initialize(target.getDeclaringClass());
  }

  @Override
  public @Nullable Object invoke(@Nullable Object receiver, @Nullable Object @Nullable [] arguments)
      throws InvocationTargetException {
    Class<?> owner = target.getDeclaringClass();
    if (!Modifier.isStatic(target.getModifiers())
        && !owner.isInstance(Objects.requireNonNull(receiver))) {
      throw new IllegalArgumentException(
          "object of type "
              + receiver.getClass().getName()
              + " is not an instance of "
              + owner.getName());
    }
    return call(receiver, arguments);
  }

  @Override
  public @Nullable Object invoke(
      @Nullable Object receiver, @Nullable Object @Nullable [] arguments, Class<?> caller)
      throws InvocationTargetException {
    return invoke(receiver, arguments);
  }

  @Override
  public @Nullable Object newInstance(@Nullable Object @Nullable [] arguments)
      throws ReflectiveOperationException {
    if (Modifier.isAbstract(target.getDeclaringClass().getModifiers())) {
      throw new InstantiationException();
    }
    return call(null, arguments);
  }

  private @Nullable Object call(@Nullable Object receiver, @Nullable Object @Nullable [] arguments)
      throws InvocationTargetException {
    @Nullable Object[] given = arguments == null ? new Object[0] : arguments;
    if (given.length != parameters.length) {
      throw new IllegalArgumentException(
          "wrong number of arguments: " + given.length + " expected: " + parameters.length);
    }
    @Nullable Object[] converted = new Object[given.length];
    for (int i = 0; i < given.length; i++) {
      Object value = given[i];
      if (!Members.fits(value, parameters[i])) {
        throw new IllegalArgumentException("argument type mismatch");
      }
      converted[i] = Members.widen(value, parameters[i]);
    }
    try {
      return Members.call(target, receiver, converted);
    } catch (Throwable e) {
      throw new InvocationTargetException(e);
    }
  }
}
