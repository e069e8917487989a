package dev.gleaner.toolkit;

import java.util.concurrent.atomic.AtomicLong;

/** A daemon thread whose processor time counts as the collector's. */
abstract class CollectorThread extends Thread {
  private final AtomicLong cpuNanos;
  private long reportedNanos;

  CollectorThread(String name, AtomicLong cpuNanos) {
    super(null, null, name, 0, false);
    this.cpuNanos = cpuNanos;
    setDaemon(true);
  }

  /** Adds what this thread has used since the last call. Only the thread itself may call it. */
  final void reportCpuTime() {
    long now = Platform.CURRENT.threadCpuNanos();
    cpuNanos.addAndGet(now - reportedNanos);
    reportedNanos = now;
  }

  /** Joins without giving way to interrupts, since the thread may still touch the heap. */
  final void awaitEnd() {
    boolean interrupted = false;
    while (isAlive()) {
      try {
        join();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
