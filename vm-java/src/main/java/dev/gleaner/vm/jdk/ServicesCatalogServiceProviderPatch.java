package dev.gleaner.vm.jdk;

final class ServicesCatalogServiceProviderPatch {
  ServicesCatalogServiceProviderPatch(Module module, String className) {}
}
