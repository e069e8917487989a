package dev.gleaner.vm.jdk;

final class ThreadFieldHolderPatch {
  long stackSize;
  volatile boolean daemon;
  volatile int threadStatus;
}
