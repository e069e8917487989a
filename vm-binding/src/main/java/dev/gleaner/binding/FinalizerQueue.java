package dev.gleaner.binding;

import dev.gleaner.api.RootVisitor;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/**
 * Dead objects that await their finalizers, kept alive meanwhile, and the deferrals that hold them
 * back. The runtime decides which thread {@linkplain #drain drains} it, and when.
 */
public final class FinalizerQueue {
  /** Runs a finalizer, as a running mutator. Neither reference is rooted any longer. */
  @FunctionalInterface
  public interface Runner {
    void run(int object, int action);
  }

  /** One thread's nest of yielding deferrals. */
  private static final class Yielding {
    /** How many finalizers had been queued when it opened. */
    final long queuedBefore;

    int depth;

    Yielding(long queuedBefore) {
      this.queuedBefore = queuedBefore;
    }
  }

  private static final long PATIENCE_NANOS = 1_000_000_000;
  private static final long NAP_NANOS = 200_000;

  /** Pairs of object and action. Those before {@code head} have been taken. */
  private final SlotStack pairs = new SlotStack();

  private final Map<Thread, Yielding> yielding = new HashMap<>();
  private final Set<Thread> draining = new HashSet<>();
  private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
  private int head;
  private int deferrals;
  private volatile int backlog;
  private final AtomicLong runCount = new AtomicLong();

  FinalizerQueue() {}

  /**
   * Has {@code listener} called whenever a backlog may have become ready: after a pause, or at the
   * end of a deferral. It runs on any thread, and must neither wait nor use the heap.
   */
  public void addListener(Runnable listener) {
    listeners.add(listener);
  }

  /** Tells the listeners if there is a backlog. */
  void announce() {
    if (backlog > 0) {
      for (Runnable listener : listeners) {
        listener.run();
      }
    }
  }

  synchronized void beginDeferral() {
    deferrals++;
  }

  void endDeferral() {
    synchronized (this) {
      deferrals--;
    }
    announce();
  }

  /**
   * Opens a deferral for the runtime's own work, such as compiling. Until it ends, no finalizer
   * starts on this thread, and none that is queued meanwhile starts on any. Those queued before may
   * start elsewhere, so that threads whose deferrals keep overlapping cannot starve them. Any
   * thread may call it. It nests, never waits, and is no safepoint.
   */
  public synchronized void beginYieldingDeferral() {
    Yielding nest = yielding.get(Thread.currentThread());
    if (nest == null) {
      nest = new Yielding(runCount() + backlog);
      yielding.put(Thread.currentThread(), nest);
    }
    nest.depth++;
  }

  /** Ends this thread's innermost yielding deferral. No safepoint. */
  public void endYieldingDeferral() {
    synchronized (this) {
      Yielding nest = yielding.get(Thread.currentThread());
      if (nest == null) {
        throw new IllegalStateException("this thread has not deferred finalizers");
      }
      if (--nest.depth == 0) {
        yielding.remove(Thread.currentThread());
      }
    }
    announce();
  }

  /** Tells whether {@link #drain} would start a finalizer now, on this thread. */
  public boolean isReady() {
    if (backlog == 0) {
      return false;
    }
    synchronized (this) {
      return mayStart() && !draining.contains(Thread.currentThread());
    }
  }

  private boolean mayStart() {
    for (Yielding nest : yielding.values()) {
      if (runCount() >= nest.queuedBefore) {
        return false;
      }
    }
    return backlog > 0 && deferrals == 0 && !yielding.containsKey(Thread.currentThread());
  }

  /** Returns the number of finalizers that wait. Any thread may ask. */
  public int backlog() {
    return backlog;
  }

  /**
   * Waits, in a safe region, while other threads get on with the backlog. It gives up on a
   * finalizer that takes a second, which may be stuck for good.
   *
   * @param served whether a finalizer thread is bound to take up a backlog that is ready
   */
  public void awaitOthers(Mutator mutator, boolean served) {
    long started = runCount();
    long since = System.nanoTime();
    while (((served && isReady()) || isDrainedElsewhere())
        && System.nanoTime() - since < PATIENCE_NANOS) {
      mutator.enterSafeRegion();
      LockSupport.parkNanos(NAP_NANOS);
      mutator.leaveSafeRegion();
      if (runCount() != started) {
        started = runCount();
        since = System.nanoTime();
      }
    }
  }

  private synchronized boolean isDrainedElsewhere() {
    return !draining.isEmpty() && !draining.contains(Thread.currentThread());
  }

  /**
   * Runs finalizers, as a running mutator, until none is left or a deferral holds them back. Called
   * from within a finalizer it does nothing, so a backlog never deepens the stack.
   */
  public void drain(Runner runner) {
    synchronized (this) {
      if (!draining.add(Thread.currentThread())) {
        return;
      }
    }
    try {
      while (runNext(runner)) {}
    } finally {
      synchronized (this) {
        draining.remove(Thread.currentThread());
      }
    }
  }

  private boolean runNext(Runner runner) {
    int object;
    int action;
    synchronized (this) {
      if (!mayStart()) {
        return false;
      }
      object = pairs.get(head++);
      action = pairs.get(head++);
      if (head * 2 >= pairs.size()) {
        pairs.remove(0, head);
        head = 0;
      }
      backlog = (pairs.size() - head) / 2;
      runCount.incrementAndGet();
    }
    runner.run(object, action);
    return true;
  }

  /**
   * Queues a finalizer of an object that nothing else refers to any more. Collections do that for
   * registered ones; a running mutator may, for an object whose death it has proved.
   */
  public void enqueue(int object, int action) {
    add(object, action);
    announce();
  }

  synchronized void add(int object, int action) {
    pairs.push(object);
    pairs.push(action);
    backlog = (pairs.size() - head) / 2;
  }

  /** Returns how many finalizers have been started. Any thread may ask. */
  public long runCount() {
    return runCount.get();
  }

  synchronized void scan(RootVisitor visitor) {
    pairs.scanFrom(head, visitor);
  }

  void close() {
    pairs.close();
  }
}
