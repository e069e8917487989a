package dev.gleaner.vm.runtime;

import dev.gleaner.binding.FinalizerQueue;
import dev.gleaner.vm.classes.GuestMethod;
import dev.gleaner.vm.runtime.JavaThread.Status;
import org.jspecify.annotations.Nullable;

/** Hands what collections found dead to the guest's reference handler and finalizer threads. */
public final class Finalization {
  private final Vm vm;
  private final FinalizerQueue queue;
  private volatile @Nullable JavaThread referenceHandler;
  private volatile @Nullable JavaThread finalizer;

  Finalization(Vm vm) {
    this.vm = vm;
    queue = vm.heap.finalizers();
    vm.heap.addListener(_ -> wakeThreads());
  }

  private void wakeThreads() {
    if (referenceHandler != null && vm.heap.weakTable().hasCleared()) {
      referenceHandler.wake();
    }
    if (finalizer != null && queue.isReady()) {
      finalizer.wake();
    }
  }

  /** Keeps finalizers from starting until {@link #endDeferral}. No safepoint. */
  public void beginDeferral() {
    queue.beginDeferral();
  }

  /** Ends a deferral. No safepoint. */
  public void endDeferral() {
    if (queue.endDeferral()) {
      wakeThreads();
    }
  }

  /** Waits for a guest {@code Reference} that a collection has cleared, and returns it. */
  public int takeCleared(JavaThread thread) {
    referenceHandler = thread;
    thread.await(Status.RUNNABLE, JavaThread.FOREVER, vm.heap.weakTable()::hasCleared);
    return vm.heap.weakTable().pollCleared();
  }

  /** Waits until finalizers may start. */
  public void awaitBacklog(JavaThread thread) {
    finalizer = thread;
    thread.await(Status.WAITING, JavaThread.FOREVER, queue::isReady);
  }

  /** Runs the finalizers that may start now. */
  public void drain(JavaThread thread) {
    GuestMethod run = vm.guestMethod("Finalizers", "runOne");
    queue.drain((object, action) -> thread.call(run, object, action));
  }
}
