package dev.gleaner.guest;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Binds a {@code static native} method to a C function that has a fixed number of parameters. The
 * call runs in a safe region, so other threads may collect meanwhile.
 *
 * <p>Parameters and the result are primitives, with {@code long} for a pointer. A parameter may
 * also be an array of a primitive type: it is pinned for the call, and C gets the address of its
 * first element, or a null pointer for null.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface CFunction {
  /** The function's symbol. The default is the method's name. */
  String value() default "";

  /** The library's name or path, as {@code dlopen} takes it. The default is libc and libm. */
  String library() default "";
}
