package dev.gleaner.binding;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The mutators of a heap, and the protocol that stops them.
 *
 * <p>A mutator writes its state and then reads {@code stopping}; a pause writes {@code stopping}
 * and then reads the states. Both are volatile, so at least one side sees the other, and a safe
 * region takes no lock unless a pause is under way.
 */
final class World {
  private static final int SPINS_BEFORE_YIELDING = 100;
  private static final int SPINS_BEFORE_WAITING = 2_000;

  /** A pause that has waited this long for a mutator reports it. */
  private static final long PATIENCE_MILLIS = 100;

  /** Hears of each mutator that delays a pause. */
  interface Watcher {
    void delayedBy(Mutator mutator, long requestedNanos);
  }

  /** Changes only outside pauses, so a pause reads it without the lock. */
  private final List<Mutator> mutators = new ArrayList<>();

  private final List<Mutator> waiting = new ArrayList<>();
  private volatile boolean stopping;
  private volatile @Nullable HeapFailure failure;
  private long resumptions;
  private long finalizersInlined;

  List<Mutator> mutators() {
    return mutators;
  }

  /** Returns how many pauses have ended, which cannot change while the caller runs. */
  long resumptions() {
    return resumptions;
  }

  synchronized void addPreservedRoots(IntList roots) {
    for (Mutator mutator : mutators) {
      mutator.preserved.addRootsTo(roots);
    }
  }

  synchronized long finalizersInlined() {
    long count = finalizersInlined;
    for (Mutator mutator : mutators) {
      count += mutator.finalizersInlined;
    }
    return count;
  }

  synchronized boolean isEmpty() {
    return mutators.isEmpty();
  }

  /** Adds a running mutator, once no pause is under way. */
  synchronized void add(Mutator mutator) {
    while (stopping) {
      awaitResumption(null);
    }
    mutator.running = true;
    mutators.add(mutator);
  }

  /**
   * Removes a running mutator. A pause may have been requested, but cannot have begun: it is still
   * waiting for this mutator.
   */
  synchronized void remove(Mutator mutator) {
    mutators.remove(mutator);
    finalizersInlined += mutator.finalizersInlined;
    mutator.running = false;
    notifyAll();
  }

  void enterSafeRegion(Mutator mutator) {
    mutator.running = false;
    if (stopping) {
      synchronized (this) {
        notifyAll();
      }
    }
  }

  void leaveSafeRegion(Mutator mutator) {
    mutator.running = true;
    poll(mutator);
  }

  void poll(Mutator mutator) {
    if (stopping) {
      synchronized (this) {
        if (stopping) {
          awaitResumption(mutator);
        }
      }
    }
  }

  /** See {@link Binding#stopTheWorld}. */
  boolean stop(@Nullable Mutator requester, long requestedNanos, Watcher watcher) {
    Mutator[] others;
    synchronized (this) {
      if (stopping) {
        awaitResumption(requester);
        return false;
      }
      stopping = true;
      others = mutators.toArray(new Mutator[0]);
      for (Mutator mutator : others) {
        mutator.requestPause();
      }
    }
    for (Mutator mutator : others) {
      if (mutator != requester && !awaitStopped(mutator, PATIENCE_MILLIS)) {
        watcher.delayedBy(mutator, requestedNanos);
        // A thread that has ended without closing its mutator will never report in.
        while (mutator.thread().isAlive() && !awaitStopped(mutator, PATIENCE_MILLIS)) {}
        if (!mutator.thread().isAlive()) {
          mutator.running = false;
        }
      }
    }
    // Mutators that left because of a failure have not stopped in good order.
    if (failure != null) {
      throw failure;
    }
    return true;
  }

  /** Tells whether the mutator has stopped within the time. */
  @SuppressWarnings("ThreadPriorityCheck") // Yielding only saves time; nothing depends on it.
  private boolean awaitStopped(Mutator mutator, long millis) {
    for (int spins = 0; mutator.running && spins < SPINS_BEFORE_WAITING; spins++) {
      if (spins < SPINS_BEFORE_YIELDING) {
        Thread.onSpinWait();
      } else {
        // The mutator may be waiting for this very core. To sleep would risk a slow wake-up.
        Thread.yield();
      }
    }
    boolean stopped = !mutator.running;
    boolean interrupted = false;
    long start = System.nanoTime();
    for (long left = millis;
        !stopped && left > 0;
        left = millis - (System.nanoTime() - start) / 1_000_000) {
      synchronized (this) {
        interrupted |= mutator.running && awaitChange(left);
        stopped = !mutator.running;
      }
    }
    restoreInterrupt(interrupted);
    return stopped;
  }

  synchronized void resume() {
    if (failure != null) {
      return;
    }
    for (Mutator mutator : mutators) {
      mutator.cancelPause();
    }
    // Waiters run from this moment, so that back-to-back pauses cannot starve them.
    for (Mutator mutator : waiting) {
      mutator.running = true;
    }
    waiting.clear();
    stopping = false;
    resumptions++;
    notifyAll();
  }

  /** Stops the world for good, and returns what every mutator will now throw. */
  synchronized HeapFailure fail(HeapFailure cause) {
    HeapFailure first = failure != null ? failure : cause;
    failure = first;
    stopping = true;
    for (Mutator mutator : mutators) {
      mutator.requestPause();
    }
    notifyAll();
    return first;
  }

  boolean hasFailed() {
    return failure != null;
  }

  private void awaitResumption(@Nullable Mutator mutator) {
    if (mutator != null) {
      mutator.running = false;
      waiting.add(mutator);
      notifyAll();
    }
    long seen = resumptions;
    boolean interrupted = false;
    while (resumptions == seen) {
      interrupted |= awaitChange(0);
    }
    restoreInterrupt(interrupted);
  }

  /** Waits once, for zero without a limit, and tells whether an interrupt ended the wait. */
  @SuppressWarnings("WaitNotInLoop") // The callers loop: a lambda would cost the first pause dear.
  private boolean awaitChange(long millis) {
    if (failure != null) {
      throw failure;
    }
    try {
      // Not wait(0), which a model checker takes for a timeout that expires at once.
      if (millis == 0) {
        wait();
      } else {
        wait(millis);
      }
      return false;
    } catch (InterruptedException e) {
      return true;
    }
  }

  private static void restoreInterrupt(boolean interrupted) {
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
