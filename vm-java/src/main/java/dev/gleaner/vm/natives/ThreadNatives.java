package dev.gleaner.vm.natives;

import dev.gleaner.api.ObjectLayout;
import dev.gleaner.binding.Mutator;
import dev.gleaner.compiler.host.Trap;
import dev.gleaner.vm.runtime.JavaThread;
import dev.gleaner.vm.runtime.JavaThread.Status;
import dev.gleaner.vm.runtime.Monitors;
import dev.gleaner.vm.runtime.Threads;

/** The natives of {@code Thread} and of the VM's launcher. */
public final class ThreadNatives {
  private ThreadNatives() {}

  public static int currentThread(Mutator mutator) {
    return ((JavaThread) mutator).object();
  }

  public static int currentCarrierThread(Mutator mutator) {
    return currentThread(mutator);
  }

  public static void spawn(
      JavaThread thread, int object, int name, long stackBytes, boolean daemon) {
    thread.vm.threads.start(
        thread, object, thread.vm.strings.read(thread, name), stackBytes, daemon);
  }

  /** Wakes the thread of this id, if it still runs, and gives it the permit of {@code park}. */
  public static void unpark(Mutator mutator, long id) {
    JavaThread thread = ((JavaThread) mutator).vm.threads.withId(id);
    if (thread != null) {
      thread.permit.set(true);
      thread.wake();
    }
  }

  public static void setNativeName(JavaThread thread, int object, int name) {
    if (object == thread.object()) {
      Thread.currentThread().setName(thread.vm.strings.read(thread, name));
    }
  }

  @SuppressWarnings("ThreadPriorityCheck") // The guest asked for it.
  public static void yield0(JavaThread thread) {
    thread.enterSafeRegion();
    Thread.yield();
    thread.leaveSafeRegion();
  }

  public static void sleepNanos0(JavaThread thread, long nanos) {
    // A program may well sleep until a finalizer has run.
    thread.vm.finalization.offer(thread);
    Threads threads = thread.vm.threads;
    thread.await(Status.TIMED_WAITING, nanos, () -> threads.isInterrupted(thread));
    threads.checkInterrupt(thread, "sleep interrupted");
  }

  public static boolean holdsLock(Mutator mutator, int object) {
    if (object == ObjectLayout.NULL) {
      throw Trap.nullPointer();
    }
    return Monitors.holds((JavaThread) mutator, object);
  }

  public static int getThreads(JavaThread thread) {
    return thread.vm.threads.all(thread);
  }

  public static long adopt(JavaThread thread, int object) {
    return thread.vm.threads.adopt(thread, object);
  }

  public static void reportHandlerFailure(JavaThread thread, int failure, int threadName) {
    System.err.printf(
        "%nException: %s thrown from the UncaughtExceptionHandler in thread \"%s\"%n",
        thread.vm.classOf(failure).javaName(), thread.vm.strings.read(thread, threadName));
  }

  public static void awaitUserThreads(JavaThread thread) {
    thread.vm.threads.awaitUserThreads(thread);
  }
}
