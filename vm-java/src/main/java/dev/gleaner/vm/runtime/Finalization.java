package dev.gleaner.vm.runtime;

import dev.gleaner.binding.FinalizerMode;
import dev.gleaner.binding.FinalizerQueue;
import dev.gleaner.vm.classes.GuestMethod;
import dev.gleaner.vm.runtime.JavaThread.Status;
import org.jspecify.annotations.Nullable;

/** Hands what collections found dead to the guest: cleared references, and finalizers to run. */
public final class Finalization {

  private final Vm vm;
  private final FinalizerQueue queue;
  private volatile @Nullable JavaThread referenceHandler;
  private volatile @Nullable JavaThread finalizer;

  Finalization(Vm vm) {
    this.vm = vm;
    queue = vm.heap.finalizers();
    vm.heap.addListener(_ -> wakeReferenceHandler());
    queue.addListener(this::wakeFinalizer);
  }

  private void wakeReferenceHandler() {
    if (referenceHandler != null && vm.heap.weakTable().hasCleared()) {
      referenceHandler.wake();
    }
  }

  private void wakeFinalizer() {
    if (finalizer != null) {
      finalizer.wake();
    }
  }

  /** Waits for a guest {@code Reference} that a collection has cleared, and returns it. */
  public int takeCleared(JavaThread thread) {
    referenceHandler = thread;
    thread.await(Status.RUNNABLE, JavaThread.FOREVER, vm.heap.weakTable()::hasCleared);
    return vm.heap.weakTable().pollCleared();
  }

  /** Is the finalizer thread, for ever. */
  public void serve(JavaThread thread) {
    finalizer = thread;
    while (true) {
      thread.await(Status.WAITING, JavaThread.FOREVER, queue::isReady);
      drain(thread);
    }
  }

  /** Runs the finalizers that may start, if that is the mutators' job and this one is free to. */
  public void offer(JavaThread thread) {
    if (vm.options.finalizers() == FinalizerMode.MUTATOR && queue.isReady() && thread.isFree()) {
      // However deep this thread is, its finalizers must not fail for lack of stack.
      long top = thread.borrowReserve();
      drain(thread);
      thread.setTop(top);
    }
  }

  /** Sees the backlog through, as far as deferrals allow and other threads keep getting on. */
  public void catchUp(JavaThread thread) {
    offer(thread);
    queue.awaitOthers(thread, vm.options.finalizers() == FinalizerMode.THREAD);
  }

  private void drain(JavaThread thread) {
    GuestMethod run = vm.guestMethod("Finalizers", "runQueued");
    queue.drain((object, action) -> thread.call(run, object, action));
  }
}
