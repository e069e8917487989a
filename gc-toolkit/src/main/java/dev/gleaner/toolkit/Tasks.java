package dev.gleaner.toolkit;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;

/** Numbered tasks that any thread may help with, each of which is run once. */
final class Tasks {
  private final int count;
  private final IntConsumer task;
  private final AtomicInteger claimed = new AtomicInteger();
  private final AtomicInteger done = new AtomicInteger();

  Tasks(int count, IntConsumer task) {
    this.count = count;
    this.task = task;
  }

  boolean hasUnclaimed() {
    return claimed.get() < count;
  }

  void help() {
    for (int next; hasUnclaimed() && (next = claimed.getAndIncrement()) < count; ) {
      task.accept(next);
      done.incrementAndGet();
    }
  }

  boolean isDone() {
    return done.get() == count;
  }
}
