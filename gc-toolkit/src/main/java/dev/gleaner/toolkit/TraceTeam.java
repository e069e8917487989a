package dev.gleaner.toolkit;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The tracers of one heap. The thread that leads a pause traces alone at first, without atomic
 * instructions, and wakes workers one by one only if the work goes on. It never waits for one to
 * wake: a worker that comes too late finds the pool closed.
 */
final class TraceTeam implements AutoCloseable {
  /** About as long as it takes to wake a thread. */
  private static final int SOLO_STEPS = 8;

  private static final int MIN_ITEMS_TO_SHARE = 4;
  private static final int SPINS_BEFORE_YIELDING = 1 << 8;
  private static final int SPINS_BEFORE_DOZING = 1 << 10;
  private static final long DOZE_NANOS = 100_000;

  final Tracer leader;

  /** The leader, then the tracer of each worker that has been needed so far. */
  final List<Tracer> tracers = new ArrayList<>();

  long parallelPhases;

  private final TracingCollector collector;
  private final WorkPool pool;
  private final AtomicLong cpuNanos;
  private final List<Worker> workers = new ArrayList<>();
  private boolean moving;
  private volatile boolean closed;
  private volatile @Nullable Throwable failure;

  TraceTeam(TracingCollector collector, AtomicLong cpuNanos) {
    this.collector = collector;
    this.cpuNanos = cpuNanos;
    pool = collector.pool;
    leader = collector.newTracer();
    tracers.add(leader);
  }

  void enterPhase(boolean moving) {
    this.moving = moving;
    leader.enterPhase(moving, false);
  }

  /** Traces until no work is left, on at most this many threads. */
  void drain(int threads) {
    for (int steps = 1; leader.step() || pool.refill(leader); steps++) {
      if (steps >= SOLO_STEPS && threads > 1 && hasWorkToShare(leader)) {
        drainInParallel(threads - 1);
        return;
      }
    }
  }

  private boolean hasWorkToShare(Tracer tracer) {
    return tracer.backlog() >= MIN_ITEMS_TO_SHARE || pool.isStocked();
  }

  private void drainInParallel(int helpers) {
    parallelPhases++;
    leader.enterPhase(moving, true);
    // A worker of the last phase may be about to steal, so all must be ready before the pool opens.
    for (Worker worker : workers) {
      worker.tracer.enterPhase(moving, true);
      worker.invited = false;
    }
    pool.open();
    try {
      for (int i = 0; i < helpers && hasWorkToShare(leader); i++) {
        wake(i);
        step(leader);
      }
      work(leader, null);
    } finally {
      pool.abandon();
    }
    if (failure != null) {
      throw new IllegalStateException("a collector thread failed: " + failure, failure);
    }
    leader.enterPhase(moving, false);
  }

  private void wake(int index) {
    if (index < workers.size()) {
      workers.get(index).invited = true;
      LockSupport.unpark(workers.get(index));
      return;
    }
    Worker worker = new Worker(collector.newTracer(), index + 1);
    worker.tracer.enterPhase(moving, true);
    workers.add(worker);
    tracers.add(worker.tracer);
    worker.start();
  }

  /** Works, as a busy tracer, until the parallel phase is over. */
  private void work(Tracer tracer, @Nullable Worker worker) {
    boolean busy = true;
    while (busy) {
      busy = step(tracer) || pool.refillOrRest(tracer) || awaitWork(tracer, worker);
    }
  }

  private boolean step(Tracer tracer) {
    boolean more = tracer.step();
    if (pool.hungry && tracer.backlog() >= MIN_ITEMS_TO_SHARE) {
      tracer.share();
    }
    return more;
  }

  @SuppressWarnings("ThreadPriorityCheck") // Yielding only saves time; nothing depends on it.
  private boolean awaitWork(Tracer tracer, @Nullable Worker worker) {
    for (int spins = 0; pool.isOpen() && (worker == null || worker.invited); spins++) {
      if (pool.isStocked() && pool.steal(tracer)) {
        return true;
      }
      if (!pool.hungry) {
        pool.hungry = true;
      }
      if (spins < SPINS_BEFORE_YIELDING) {
        Thread.onSpinWait();
      } else if (spins < SPINS_BEFORE_DOZING || worker == null) {
        // The leader is a mutator's thread: parking would swallow a permit meant for the program.
        Thread.yield();
      } else {
        LockSupport.parkNanos(DOZE_NANOS);
      }
    }
    return false;
  }

  @Override
  public void close() {
    closed = true;
    for (Worker worker : workers) {
      LockSupport.unpark(worker);
      worker.awaitEnd();
    }
  }

  private final class Worker extends CollectorThread {
    final Tracer tracer;
    volatile boolean invited = true;

    Worker(Tracer tracer, int number) {
      super("gleaner-tracer-".concat(Integer.toString(number)), cpuNanos);
      this.tracer = tracer;
    }

    @Override
    public void run() {
      try {
        while (!closed) {
          if (awaitWork(tracer, this)) {
            work(tracer, this);
          }
          reportCpuTime();
          // Dozing may have used up the permit of the next phase.
          if (!closed && !(pool.isOpen() && invited)) {
            LockSupport.park();
          }
        }
      } catch (RuntimeException | Error e) {
        failure = e;
        pool.abandon();
      }
    }
  }
}
