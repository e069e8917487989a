package dev.gleaner.vm.jdk;

import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/** A static field has no base object, and its offset is its address. */
@SuppressWarnings("NonFinalStaticField")
final class UnsafePatch {
  static long ARRAY_BYTE_BASE_OFFSET;

  static native UnsafePatch getUnsafe();

  native void ensureClassInitialized(Class<?> type);

  native long objectFieldOffset1(Class<?> holder, String name);

  native long getLongUnaligned(Object object, long offset);

  native int arrayIndexScale(Class<?> arrayClass);

  native long arrayBaseOffset(Class<?> arrayClass);

  @Inject
  static native <T> T allocateBare(Class<T> type);

  @Substitute
  long objectFieldOffset0(Field field) {
    return objectFieldOffset1(field.getDeclaringClass(), field.getName());
  }

  @Substitute
  long staticFieldOffset0(Field field) {
    return objectFieldOffset0(field);
  }

  @Substitute
  @Nullable Object staticFieldBase0(Field field) {
    return null;
  }

  @Substitute
  void unpark(@Nullable Object thread) {
    if (thread != null) {
      ThreadPatch.unpark(((ThreadPatch) thread).eetop);
    }
  }

  @Substitute
  void throwException(Throwable throwable) throws Throwable {
    throw throwable;
  }
}
