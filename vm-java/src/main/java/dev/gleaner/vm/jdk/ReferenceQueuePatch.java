package dev.gleaner.vm.jdk;

import java.lang.ref.ReferenceQueue;

@SuppressWarnings({"NullAway.Init", "NonFinalStaticField"})
final class ReferenceQueuePatch {
  static ReferenceQueue<?> NULL_QUEUE;

  private ReferenceQueuePatch() {}
}
