package dev.gleaner.vm.jdk;

import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Walks the stack trace of a throwable. */
final class StackWalkerPatch {
  native boolean hasOption(StackWalker.Option option);

  @Substitute
  Object walk(Function<? super Stream<StackWalker.StackFrame>, ?> function) {
    return function.apply(frames());
  }

  @Substitute
  void forEach(Consumer<? super StackWalker.StackFrame> action) {
    frames().forEach(action);
  }

  @Substitute
  Class<?> getCallerClass() {
    return frames().skip(1).findFirst().orElseThrow(WalkedFrame::noCaller).getDeclaringClass();
  }

  @Inject
  Stream<StackWalker.StackFrame> frames() {
    return WalkedFrame.stream(
        hasOption(StackWalker.Option.SHOW_REFLECT_FRAMES)
            || hasOption(StackWalker.Option.SHOW_HIDDEN_FRAMES),
        hasOption(StackWalker.Option.RETAIN_CLASS_REFERENCE));
  }
}
