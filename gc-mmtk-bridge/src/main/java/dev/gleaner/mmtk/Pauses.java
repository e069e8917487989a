package dev.gleaner.mmtk;

import dev.gleaner.api.Binding;
import dev.gleaner.api.Cause;
import dev.gleaner.api.RootKind;
import java.util.Objects;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The steps of a pause, which MMTk's workers call through {@code native/src/runtime.rs}, and the
 * waiting for its end.
 *
 * <p>A pause cannot begin while a mutator runs. So one that reads {@link #totals} and then asks for
 * a pause knows that every later pause has seen its request.
 */
final class Pauses implements LongBinaryOperator {
  private static final int STOP = 0;
  private static final int SCAN_ROOTS = 1;
  private static final int DECIDE_WEAK = 2;
  private static final int FORWARD_WEAK = 3;
  private static final int RESUME = 4;
  private static final RootKind[] ROOT_KINDS = {
    RootKind.TRANSITIVELY_PINNED, RootKind.PINNED, RootKind.MOVABLE
  };

  /**
   * The pauses so far.
   *
   * @param thorough those that traced the whole heap from its roots, which the pause that ends
   *     concurrent marking does not
   */
  record Totals(long all, long thorough) {}

  /** Why the next pause happens. */
  volatile Cause cause = Cause.ALLOCATION;

  /** Whether an allocation is about to fail, so that soft references must give way. */
  volatile boolean desperate;

  private final Binding binding;
  private final HeapSize size;
  private final @Nullable Poisoner poisoner;
  private final Answer answer = new Answer();
  private final ReentrantLock lock = new ReentrantLock();
  private final Condition changed = lock.newCondition();
  private volatile Totals totals = new Totals(0, 0);
  private volatile @Nullable Thread stopper;
  private volatile @Nullable Throwable failure;
  private volatile boolean abandoned;

  // The pause under way. MMTk's scheduler orders these between its workers.
  private boolean scannedRoots;
  private @Nullable WeakTrace weak;

  Pauses(Binding binding, HeapSize size, @Nullable Poisoner poisoner) {
    this.poisoner = poisoner;
    this.binding = binding;
    this.size = size;
  }

  Totals totals() {
    return totals;
  }

  /** Tells whether the caller is a worker that is stopping the world. */
  boolean isStopper() {
    return stopper == Thread.currentThread();
  }

  /**
   * Runs a step. An exception would end the JVM, and MMTk cannot abandon a pause, so on a failure
   * the worker stays here while the mutators report it.
   */
  @Override
  public long applyAsLong(long step, long argument) {
    if (!abandoned) {
      try {
        run((int) step, (int) argument);
        return answer.finish();
      } catch (Throwable e) {
        failure = e;
        signal();
        awaitAbandonment();
      }
    }
    return 0;
  }

  private void run(int step, int argument) {
    switch (step) {
      case STOP -> stop();
      case SCAN_ROOTS -> {
        scannedRoots = true;
        binding.scanRoots(ROOT_KINDS[argument], answer);
      }
      case DECIDE_WEAK -> decideWeak(argument == 0);
      case FORWARD_WEAK -> forwardWeak(argument != 0);
      case RESUME -> resume();
      default -> throw new IllegalArgumentException("no step " + step);
    }
  }

  private void stop() {
    stopper = Thread.currentThread();
    try {
      if (!binding.stopTheWorld(null)) {
        throw new IllegalStateException("something else has stopped the world");
      }
    } finally {
      stopper = null;
    }
  }

  private void decideWeak(boolean full) {
    if (weak == null) {
      weak = new WeakTrace(binding, answer, full, desperate);
    }
    weak.decide();
    if (poisoner != null && answer.isEmpty()) {
      poisoner.findDead();
    }
  }

  private void forwardWeak(boolean beforeSliding) {
    Objects.requireNonNull(weak).forwardAll(beforeSliding);
    if (poisoner != null) {
      poisoner.findMoved();
      // MarkSweep may link what is free into its lists before the pause ends.
      if (!beforeSliding) {
        poisoner.poison();
      }
    }
  }

  private void resume() {
    if (poisoner != null) {
      poisoner.poison();
    }
    Cause why = cause;
    boolean full = weak != null && weak.isFull();
    if (full) {
      size.afterFullCollection(why);
    }
    // The count must be current before any mutator runs.
    totals = new Totals(totals.all + 1, totals.thorough + (full && scannedRoots ? 1 : 0));
    cause = Cause.ALLOCATION;
    scannedRoots = false;
    weak = null;
    binding.resumeTheWorld(why, full);
    signal();
  }

  private void signal() {
    lock.lock();
    try {
      changed.signalAll();
    } finally {
      lock.unlock();
    }
  }

  /** Waits for the end of the first pause after {@code seen}, and throws what made one fail. */
  void awaitAfter(Totals seen) {
    lock.lock();
    try {
      while (totals == seen && failure == null) {
        changed.awaitUninterruptibly();
      }
    } finally {
      lock.unlock();
    }
    Throwable thrown = failure;
    if (thrown instanceof Error error) {
      throw error;
    }
    if (thrown != null) {
      throw new IllegalStateException(thrown.toString(), thrown);
    }
  }

  private void awaitAbandonment() {
    lock.lock();
    try {
      while (!abandoned) {
        changed.awaitUninterruptibly();
      }
    } finally {
      lock.unlock();
    }
  }

  /** Lets whatever MMTk has begun run to its end without the binding, and with no roots. */
  void abandon() {
    abandoned = true;
    signal();
  }
}
