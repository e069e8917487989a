package dev.gleaner.vm.jdk;

/** The heap's own table and queue take the place of this class's. */
final class FinalizerPatch {
  private FinalizerPatch() {}

  @Substitute
  static void staticInitializer() {}

  @Substitute
  static void startFinalizerThread(ThreadGroup group) {}

  @Substitute
  static void runFinalization() {
    Finalizers.catchUp();
  }
}
