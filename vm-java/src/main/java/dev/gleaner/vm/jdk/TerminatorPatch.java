package dev.gleaner.vm.jdk;

/** Signals belong to the host. */
final class TerminatorPatch {
  private TerminatorPatch() {}

  @Substitute
  static void setup() {}
}
