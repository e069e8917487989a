package dev.gleaner.vm.jdk;

import java.lang.annotation.Annotation;
import java.nio.ByteBuffer;
import java.util.Map;

/** An annotation is a dynamic proxy. These are reached only where there is one to make. */
final class AnnotationParserPatch {
  private AnnotationParserPatch() {}

  @Substitute
  static Map<?, ?> parseAnnotations2(
      byte[] bytes, ConstantPoolPatch pool, Class<?> container, Class<?>[] selected) {
    throw unsupported(container);
  }

  @Substitute
  static Annotation[][] parseParameterAnnotations2(
      byte[] bytes, ConstantPoolPatch pool, Class<?> container) {
    throw unsupported(container);
  }

  @Substitute
  static Object parseMemberValue(
      Class<?> type, ByteBuffer bytes, ConstantPoolPatch pool, Class<?> container) {
    throw unsupported(container);
  }

  @Inject
  static Error unsupported(Class<?> container) {
    return Failures.unsupported("reading annotations (in " + container.getName() + ")");
  }
}
