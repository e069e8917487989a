package dev.gleaner.vm.jdk;

import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

@SuppressWarnings({"NullAway.Init", "NonFinalStaticField"})
final class ConsolePatch {
  static Charset STDIN_CHARSET;
  static Charset STDOUT_CHARSET;

  private ConsolePatch() {}

  static native boolean isStdinTty();

  static native boolean isStdoutTty();

  /** The original searches the boot layer, and by default ends up with this. */
  @Substitute
  static @Nullable ConsolePatch instantiateConsole() {
    return isStdinTty() && isStdoutTty()
        ? (ConsolePatch)
            (Object)
                new ProxyingConsolePatch(new JdkConsoleImplPatch(STDIN_CHARSET, STDOUT_CHARSET))
        : null;
  }
}
