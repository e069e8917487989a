package dev.gleaner.vm.jdk;

import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The host's side of reflection, and the conversions that reflection applies to values. */
final class Members {
  /**
   * The primitive types that widen, each to those after it; {@code char} joins after the second.
   */
  private static final List<Class<?>> WIDENING =
      List.of(byte.class, short.class, int.class, long.class, float.class, double.class);

  private Members() {}

  static native Field[] fieldsOf(Class<?> type, boolean publicOnly);

  static native Executable[] executablesOf(Class<?> type, boolean constructors, boolean publicOnly);

  static native java.lang.reflect.RecordComponent[] componentsOf(Class<?> type);

  static native @Nullable Object call(
      Executable executable, @Nullable Object receiver, @Nullable Object[] arguments);

  /** Tells whether a variable of this type takes a value, after unboxing and widening. */
  static boolean fits(@Nullable Object value, Class<?> type) {
    if (!type.isPrimitive()) {
      return value == null || type.isInstance(value);
    }
    Class<?> given =
        switch (value) {
          case Boolean _ -> boolean.class;
          case Character _ -> char.class;
          case Byte _ -> byte.class;
          case Short _ -> short.class;
          case Integer _ -> int.class;
          case Long _ -> long.class;
          case Float _ -> float.class;
          case Double _ -> double.class;
          case null, default -> void.class;
        };
    int rank = WIDENING.indexOf(given == char.class ? int.class : given);
    return given == type || (rank >= 0 && rank <= WIDENING.indexOf(type));
  }

  /** Returns a value that {@link #fits} a type in a box from which that type can be unboxed. */
  static @Nullable Object widen(@Nullable Object value, Class<?> type) {
    return type.isPrimitive() && type != char.class && value instanceof Character c
        ? Integer.valueOf(c)
        : value;
  }
}
