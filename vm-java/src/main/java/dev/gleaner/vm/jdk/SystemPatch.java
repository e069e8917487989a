package dev.gleaner.vm.jdk;

import java.io.InputStream;
import java.io.PrintStream;

@SuppressWarnings({"NullAway.Init", "NonFinalStaticField"})
final class SystemPatch {
  static InputStream in;
  static PrintStream out;
  static PrintStream err;

  private SystemPatch() {}

  static native void initPhase1();

  @Substitute
  static void setIn0(InputStream stream) {
    in = stream;
  }

  @Substitute
  static void setOut0(PrintStream stream) {
    out = stream;
  }

  @Substitute
  static void setErr0(PrintStream stream) {
    err = stream;
  }
}
