package dev.gleaner.toolkit;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The threads of one heap's pauses. The one that leads a pause traces alone at first, without
 * atomic instructions, and wakes workers one by one only if the work goes on. It never waits for
 * one to wake: a worker that comes too late finds nothing to do.
 */
final class TraceTeam implements AutoCloseable {
  /** About as long as it takes to wake a thread. */
  private static final int SOLO_STEPS = 8;

  private static final int MIN_ITEMS_TO_SHARE = 4;
  private static final int SPINS_BEFORE_DOZING = 1 << 10;
  private static final long DOZE_NANOS = 20_000;

  final Tracer leader;

  /** The leader, then the tracer of each worker that has been needed so far. */
  final List<Tracer> tracers = new ArrayList<>();

  long parallelPhases;

  private final TracingCollector collector;
  private final WorkPool pool;
  private final int helpers;
  private final List<Worker> workers = new ArrayList<>();
  private boolean leaderDozed;
  private volatile @Nullable Tasks tasks;
  private volatile boolean closed;
  private volatile @Nullable Throwable failure;

  TraceTeam(TracingCollector collector) {
    this.collector = collector;
    pool = collector.pool;
    helpers = collector.config.threads() - 1;
    leader = new Tracer(collector);
    tracers.add(leader);
  }

  /** Traces until no work is left. */
  void drain() {
    for (int steps = 1; leader.step() || pool.refill(leader); steps++) {
      if (steps >= SOLO_STEPS && helpers > 0 && hasWorkToShare(leader)) {
        drainInParallel();
        return;
      }
    }
  }

  private boolean hasWorkToShare(Tracer tracer) {
    return tracer.backlog() >= MIN_ITEMS_TO_SHARE || pool.isStocked();
  }

  private void drainInParallel() {
    parallelPhases++;
    leader.parallel = true;
    pool.open();
    try {
      for (int i = 0; i < helpers && hasWorkToShare(leader); i++) {
        wake(i);
        step(leader);
      }
      work(leader);
    } finally {
      pool.abandon();
    }
    leader.parallel = false;
    endPhase();
  }

  /** Runs tasks, numbered from zero, in any order and on any threads. */
  void run(int count, IntConsumer task) {
    Tasks all = new Tasks(count, task);
    tasks = all;
    for (int i = 0; i < Math.min(helpers, count - 1) && all.hasUnclaimed(); i++) {
      wake(i);
    }
    all.help();
    for (int spins = 0; !all.isDone() && failure == null; spins++) {
      idle(leader, spins);
    }
    endPhase();
  }

  private void endPhase() {
    if (leaderDozed) {
      // The leader may be a mutator's thread, and have used up a permit meant for the program.
      leaderDozed = false;
      LockSupport.unpark(Thread.currentThread());
    }
    if (failure != null) {
      throw new IllegalStateException("a collector thread failed: " + failure, failure);
    }
  }

  private void wake(int index) {
    if (index < workers.size()) {
      LockSupport.unpark(workers.get(index));
      return;
    }
    Worker worker = new Worker(index + 1);
    workers.add(worker);
    tracers.add(worker.tracer);
    worker.start();
  }

  /** Works, as a busy tracer, until the parallel phase is over. */
  private void work(Tracer tracer) {
    boolean busy = true;
    while (busy) {
      busy = step(tracer) || pool.refillOrRest(tracer) || awaitWork(tracer);
    }
  }

  private boolean step(Tracer tracer) {
    boolean more = tracer.step();
    if (pool.hungry && tracer.backlog() >= MIN_ITEMS_TO_SHARE) {
      tracer.share();
    }
    return more;
  }

  private boolean awaitWork(Tracer tracer) {
    for (int spins = 0; pool.isOpen(); spins++) {
      if (pool.isStocked() && pool.steal(tracer)) {
        return true;
      }
      if (!pool.hungry) {
        pool.hungry = true;
      }
      idle(tracer, spins);
    }
    return false;
  }

  /** Sleeping, unlike yielding, frees the core for a thread that lost its own while at work. */
  private void idle(Tracer tracer, int spins) {
    if (spins < SPINS_BEFORE_DOZING) {
      Thread.onSpinWait();
      return;
    }
    if (tracer == leader) {
      leaderDozed = true;
    }
    LockSupport.parkNanos(DOZE_NANOS);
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
    final Tracer tracer = new Tracer(collector);

    Worker(int number) {
      super("gleaner-tracer-".concat(Integer.toString(number)), collector.cpuNanos);
      tracer.parallel = true;
    }

    @Override
    public void run() {
      try {
        while (!closed) {
          if (awaitWork(tracer)) {
            work(tracer);
          }
          Tasks current = tasks;
          if (current != null) {
            current.help();
          }
          reportCpuTime();
          // Dozing may have used up the permit of the next phase.
          if (!closed && !pool.isOpen() && tasks == current) {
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
