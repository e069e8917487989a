package dev.gleaner.vm.jdk;

final class ThreadGroupPatch {
  ThreadGroupPatch() {}
}
