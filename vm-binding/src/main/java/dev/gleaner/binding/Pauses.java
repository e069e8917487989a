package dev.gleaner.binding;

import dev.gleaner.api.Binding;
import dev.gleaner.api.Cause;
import dev.gleaner.api.CollectorStatistics;
import dev.gleaner.api.MutatorThread;
import dev.gleaner.api.RootKind;
import dev.gleaner.api.RootVisitor;
import dev.gleaner.api.TypeTable;
import dev.gleaner.api.WeakForwarder;
import dev.gleaner.api.WeakTracer;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The hooks that a collector calls in a pause, with the timing and verification around them. */
final class Pauses implements Binding, World.Watcher {
  final List<Consumer<PauseEvent>> listeners = new CopyOnWriteArrayList<>();

  final List<Consumer<PauseDelay>> delayListeners = new CopyOnWriteArrayList<>();

  private final Heap heap;
  private final boolean verify;
  final long opened = System.nanoTime();
  private final Object eventOrder = new Object();

  // The pause under way. Stopping and resuming order these between threads.
  private long requested;
  private long stopped;
  private long digest;
  private @Nullable CollectorStatistics before;
  private @Nullable WeakProcessor weak;

  // Totals, guarded by this.
  private long count;
  private long fullCount;
  private long totalNanos;
  private long maxNanos;
  private long maxTimeToSafepointNanos;

  Pauses(Heap heap, boolean verify) {
    this.heap = heap;
    this.verify = verify;
  }

  @Override
  public TypeTable types() {
    return heap.types();
  }

  @Override
  public boolean stopTheWorld(@Nullable MutatorThread requester) {
    long start = System.nanoTime();
    if (!heap.world().stop((Mutator) requester, start, this)) {
      return false;
    }
    requested = start;
    stopped = System.nanoTime();
    before = heap.collector().statistics();
    if (verify) {
      digest = new HeapVerifier(heap, "before collection " + count).verify();
    }
    return true;
  }

  @Override
  public void delayedBy(Mutator mutator, long requestedNanos) {
    for (Consumer<PauseDelay> listener : delayListeners) {
      listener.accept(
          new PauseDelay(
              requestedNanos - opened,
              System.nanoTime() - requestedNanos,
              mutator.thread().getName(),
              mutator.describeStack()));
    }
  }

  @Override
  public void scanRoots(RootKind kind, RootVisitor visitor) {
    heap.roots().scan(kind, visitor);
    if (kind == RootKind.MOVABLE) {
      heap.weakTable().scanCleared(visitor);
      heap.finalizers().scan(visitor);
    }
  }

  @Override
  public boolean decideWeak(WeakTracer tracer) {
    if (weak == null) {
      weak = new WeakProcessor(heap, tracer.isFull());
    }
    return weak.decide(tracer);
  }

  @Override
  public void forwardWeak(WeakForwarder forwarder) {
    if (weak == null) {
      throw new IllegalStateException("forwardWeak came before decideWeak");
    }
    weak.forward(forwarder);
    weak = null;
  }

  @Override
  public void resumeTheWorld(Cause cause, boolean full) {
    if (weak != null) {
      throw new IllegalStateException("the pause ended without forwardWeak");
    }
    if (verify && new HeapVerifier(heap, "after collection " + count).verify() != digest) {
      throw heap.fail(
          new HeapFailure("collection " + count + " changed what the roots reach", null));
    }
    CollectorStatistics after = heap.collector().statistics();
    synchronized (eventOrder) {
      PauseEvent event = record(cause, full, after);
      heap.world().resume();
      for (Consumer<PauseEvent> listener : listeners) {
        listener.accept(event);
      }
    }
    heap.finalizers().announce();
  }

  private synchronized PauseEvent record(Cause cause, boolean full, CollectorStatistics after) {
    long nanos = System.nanoTime() - requested;
    long timeToSafepoint = stopped - requested;
    totalNanos += nanos;
    maxNanos = Math.max(maxNanos, nanos);
    maxTimeToSafepointNanos = Math.max(maxTimeToSafepointNanos, timeToSafepoint);
    fullCount += full ? 1 : 0;
    return new PauseEvent(
        count++,
        cause,
        full,
        requested - opened,
        nanos,
        timeToSafepoint,
        Objects.requireNonNull(before),
        after);
  }

  synchronized HeapStatistics statistics(
      long finalizersRun, long finalizersInlined, CollectorStatistics collector) {
    return new HeapStatistics(
        count,
        fullCount,
        totalNanos,
        maxNanos,
        maxTimeToSafepointNanos,
        finalizersRun,
        finalizersInlined,
        collector);
  }
}
