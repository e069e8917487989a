package dev.gleaner.vm.jdk;

final class ObjectPatch {
  /** Calls an object's own {@code finalize}, which is protected. */
  @Inject
  @SuppressWarnings({"removal", "deprecation"})
  static void runFinalize(Object object) throws Throwable {
    ((ObjectPatch) object).finalize();
  }
}
