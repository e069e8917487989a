package dev.gleaner.vm.jdk;

@SuppressWarnings("NullAway.Init")
final class ServiceLoaderPatch {
  String serviceName;

  @Substitute
  boolean inExplicitModule(Class<?> type) {
    return type.getModule().isNamed();
  }
}
