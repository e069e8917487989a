package dev.gleaner.vm.jdk;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A frame that a {@code StackWalker} reports. */
record WalkedFrame(StackTraceElement element, boolean retainsClass)
    implements StackWalker.StackFrame {
  /** As many frames as a throwable keeps. */
  private static final int MAX_FRAMES = 1024;

  /** Returns the frames below that of the walker's own method. */
  static Stream<StackWalker.StackFrame> stream(boolean withReflection, boolean retainsClass) {
    StackTraceElement[] trace = new Throwable().getStackTrace();
    List<StackWalker.StackFrame> frames = new ArrayList<>();
    for (int i = 1; i < trace.length; i++) {
      String name = trace[i].getClassName();
      if (withReflection
          || !(name.equals("java.lang.reflect.Method")
              || name.equals("java.lang.reflect.Constructor"))) {
        frames.add(new WalkedFrame(trace[i], retainsClass));
      }
    }
    return trace.length < MAX_FRAMES
        ? frames.stream()
        : Stream.concat(frames.stream(), Stream.generate(WalkedFrame::tooDeep));
  }

  private static StackWalker.StackFrame tooDeep() {
    throw Failures.unsupported("walking more than " + MAX_FRAMES + " frames");
  }

  static IllegalCallerException noCaller() {
    return new IllegalCallerException("no caller");
  }

  @Override
  public String getClassName() {
    return element.getClassName();
  }

  @Override
  public String getMethodName() {
    return element.getMethodName();
  }

  @Override
  public Class<?> getDeclaringClass() {
    if (!retainsClass) {
      throw new UnsupportedOperationException("No access to RETAIN_CLASS_REFERENCE");
    }
    return Objects.requireNonNull(ClassPatch.find(getClassName()));
  }

  @Override
  public int getByteCodeIndex() {
    throw Failures.unsupported("StackFrame.getByteCodeIndex");
  }

  @Override
  public @Nullable String getFileName() {
    return element.getFileName();
  }

  @Override
  public int getLineNumber() {
    return element.getLineNumber();
  }

  @Override
  public boolean isNativeMethod() {
    return element.isNativeMethod();
  }

  @Override
  public StackTraceElement toStackTraceElement() {
    return element;
  }

  @Override
  public String toString() {
    return element.toString();
  }
}
