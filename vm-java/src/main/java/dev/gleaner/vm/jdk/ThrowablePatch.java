package dev.gleaner.vm.jdk;

import java.util.List;
import org.jspecify.annotations.Nullable;

final class ThrowablePatch {
  @Nullable Object backtrace;
  @Nullable String detailMessage;
  StackTraceElement @Nullable [] stackTrace;
  @Nullable List<Throwable> suppressedExceptions;
  int depth;

  @Inject
  native int[] captureStack();

  @Substitute
  ThrowablePatch fillInStackTrace(int unused) {
    int[] frames = captureStack();
    backtrace = frames;
    depth = frames.length;
    return this;
  }
}
