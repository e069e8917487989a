package dev.gleaner.binding;

import dev.gleaner.api.RootVisitor;

/**
 * Dead objects that await their finalizers, kept alive meanwhile, and the deferral that holds them
 * back. The runtime decides which thread {@linkplain #drain drains} it, and when.
 */
public final class FinalizerQueue {
  /** Runs a finalizer, as a running mutator. Neither reference is rooted any longer. */
  @FunctionalInterface
  public interface Runner {
    void run(int object, int action);
  }

  /** Pairs of object and action. Those before {@code head} have been taken. */
  private final SlotStack pairs = new SlotStack();

  private int head;
  private int deferrals;
  private long runCount;

  FinalizerQueue() {}

  /**
   * Keeps queued finalizers from starting, on any thread, until {@link #endDeferral}. Deferrals
   * nest. This never waits, so a finalizer that has started goes on. Any thread may call it.
   */
  public synchronized void beginDeferral() {
    deferrals++;
  }

  /** Ends a deferral, and tells whether a backlog is now ready to be drained. */
  public synchronized boolean endDeferral() {
    if (deferrals == 0) {
      throw new IllegalStateException("finalizers are not deferred");
    }
    deferrals--;
    return isReady();
  }

  /** Tells whether a finalizer could start now. Any thread may ask. */
  public synchronized boolean isReady() {
    return deferrals == 0 && head < pairs.size();
  }

  /** Returns the number of finalizers that wait. Any thread may ask. */
  public synchronized int backlog() {
    return (pairs.size() - head) / 2;
  }

  /** Runs finalizers, as a running mutator, until none is left or a deferral is open. */
  public void drain(Runner runner) {
    while (true) {
      int object;
      int action;
      synchronized (this) {
        if (!isReady()) {
          return;
        }
        object = pairs.get(head++);
        action = pairs.get(head++);
        if (head * 2 >= pairs.size()) {
          pairs.remove(0, head);
          head = 0;
        }
        runCount++;
      }
      runner.run(object, action);
    }
  }

  synchronized void add(int object, int action) {
    pairs.push(object);
    pairs.push(action);
  }

  synchronized long runCount() {
    return runCount;
  }

  synchronized void scan(RootVisitor visitor) {
    pairs.scanFrom(head, visitor);
  }

  void close() {
    pairs.close();
  }
}
