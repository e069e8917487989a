package dev.gleaner.compiler.ir;

import dev.gleaner.binding.Mutator;
import dev.gleaner.compiler.ir.HostCall.Hidden;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.objectweb.asm.Type;

/**
 * The public static methods of a host class, by name. One whose first parameter is a {@link
 * Mutator} gets the mutator, and one with a long after that gets the top too.
 */
public final class HostMethods {
  private final String owner;
  private final Map<String, Method> methods = new HashMap<>();

  public HostMethods(Class<?> host) {
    owner = Type.getInternalName(host);
    for (Method method : host.getDeclaredMethods()) {
      if (Modifier.isStatic(method.getModifiers()) && Modifier.isPublic(method.getModifiers())) {
        methods.put(method.getName(), method);
      }
    }
  }

  public HostCall call(String name, Effect effect) {
    Method method = Objects.requireNonNull(methods.get(name), name);
    Class<?>[] parameters = method.getParameterTypes();
    Hidden hidden = Hidden.NONE;
    if (parameters.length > 0 && Mutator.class.isAssignableFrom(parameters[0])) {
      boolean takesTop = parameters.length > 1 && parameters[1] == long.class;
      hidden = takesTop ? Hidden.MUTATOR_AND_TOP : Hidden.MUTATOR;
    }
    return HostCall.of(owner, name, Type.getMethodDescriptor(method), hidden, effect);
  }

  /** Pairs the fast path {@code name} with its slow path, whose name adds "Slowly". */
  public HostCall guarded(String name, Effect effect) {
    return call(name, effect).orElse(call(name + "Slowly", effect));
  }
}
