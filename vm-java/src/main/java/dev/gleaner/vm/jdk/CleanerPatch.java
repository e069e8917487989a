package dev.gleaner.vm.jdk;

final class CleanerPatch {
  native void clean();
}
