package dev.gleaner.vm.jdk;

final class ShutdownPatch {
  private ShutdownPatch() {}

  static native void shutdown();

  /** The original looks for a logger, through modules. */
  @Substitute
  static void logRuntimeExit(int status) {}
}
