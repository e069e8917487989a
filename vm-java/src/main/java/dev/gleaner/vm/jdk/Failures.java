package dev.gleaner.vm.jdk;

import org.jspecify.annotations.Nullable;

/** The throwables that the VM makes itself. */
final class Failures {
  private Failures() {}

  static Error lastResort() {
    OutOfMemoryError error = new OutOfMemoryError("Java heap space");
    // Every thread may throw it, so it must not gather a stack or suppressed exceptions.
    ThrowablePatch fields = (ThrowablePatch) (Object) error;
    fields.backtrace = null;
    fields.stackTrace = null;
    fields.suppressedExceptions = null;
    return error;
  }

  /** Returns what the first user of a class sees when its initializer throws. */
  static Throwable asError(Throwable thrown) {
    return thrown instanceof Error ? thrown : new ExceptionInInitializerError(thrown);
  }

  /** Describes what an initializer threw, without keeping that alive. */
  static Throwable describe(Throwable thrown) {
    String message = ((ThrowablePatch) (Object) thrown).detailMessage;
    Throwable description =
        new ExceptionInInitializerError(
            "Exception "
                + thrown.getClass().getName()
                + (message == null ? "" : ": " + message)
                + " [in thread \""
                + Thread.currentThread().getName()
                + "\"]");
    description.setStackTrace(thrown.getStackTrace());
    return description;
  }

  /** Returns what later users of a class see when its initializer has thrown. */
  static Throwable uninitializable(Class<?> type, @Nullable Throwable description) {
    return new NoClassDefFoundError("Could not initialize class " + type.getName())
        .initCause(description);
  }

  static Error unsupported(String what) {
    return new UnsatisfiedLinkError("Gleaner does not support " + what);
  }
}
