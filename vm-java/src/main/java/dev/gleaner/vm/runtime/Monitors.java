package dev.gleaner.vm.runtime;

import static dev.gleaner.api.ObjectLayout.LOCK_MASK;
import static dev.gleaner.api.ObjectLayout.LOCK_SHIFT;

import dev.gleaner.api.Memory;
import dev.gleaner.binding.SlotStack;
import dev.gleaner.compiler.host.Trap;
import dev.gleaner.vm.runtime.JavaThread.Status;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Monitors, in two bits of the header and no memory of their own.
 *
 * <p>The bits say free, held, or held with threads queued. The owner is whichever thread has the
 * object on its lock stack, where a marker follows each re-entry. Threads that wait, to enter or to
 * be notified, queue in a table keyed by identity hash, which moving does not change.
 */
public final class Monitors {
  private static final int HELD = 1 << LOCK_SHIFT;
  private static final int CONTENDED = LOCK_MASK;
  private static final int REENTERED = -1;
  private static final int BUCKETS = 256;
  private static final int SPINS = 64;

  /** A queued thread. Its object is in a root, and so is compared only by running threads. */
  private static final class Waiter {
    final JavaThread thread;
    final long object;
    final boolean forNotify;
    volatile boolean woken;

    Waiter(JavaThread thread, long object, boolean forNotify) {
      this.thread = thread;
      this.object = object;
      this.forNotify = forNotify;
    }
  }

  private final List<Set<Waiter>> buckets = new ArrayList<>();

  Monitors() {
    for (int i = 0; i < BUCKETS; i++) {
      buckets.add(new LinkedHashSet<>());
    }
  }

  /** Enters a monitor that is free, or that this thread entered last. No safepoint. */
  public static boolean tryEnter(JavaThread thread, int object, long address) {
    int header = Memory.getInt(address);
    if ((header & LOCK_MASK) == 0 && Memory.compareAndSetInt(address, header, header | HELD)) {
      thread.locks.push(object);
      return true;
    }
    return reenter(thread, object);
  }

  private static boolean reenter(JavaThread thread, int object) {
    if (!holds(thread, object)) {
      return false;
    }
    thread.locks.push(object);
    thread.locks.push(REENTERED);
    return true;
  }

  /** Enters a monitor that another thread may hold. */
  public void enter(JavaThread thread, int object) {
    for (int spins = 0; spins < SPINS; spins++) {
      Thread.onSpinWait();
      if ((Memory.getIntVolatile(thread.address(object)) & LOCK_MASK) == 0
          && tryEnter(thread, object, thread.address(object))) {
        return;
      }
    }
    long top = thread.top();
    long slot = thread.push(object);
    acquire(thread, slot);
    thread.locks.push(Memory.getInt(slot));
    thread.setTop(top);
  }

  /**
   * A thread that has queued cannot know whether it was the last, so it leaves the bits contended.
   */
  private void acquire(JavaThread thread, long slot) {
    while (exchange(thread.address(Memory.getInt(slot)), CONTENDED) != 0) {
      Waiter waiter = new Waiter(thread, slot, false);
      Set<Waiter> bucket = bucket(thread, Memory.getInt(slot));
      synchronized (bucket) {
        if ((Memory.getIntVolatile(thread.address(Memory.getInt(slot))) & LOCK_MASK) != CONTENDED) {
          continue;
        }
        bucket.add(waiter);
      }
      thread.await(Status.BLOCKED, JavaThread.FOREVER, () -> waiter.woken);
    }
  }

  /** Leaves a monitor. No safepoint. */
  public static void exit(JavaThread thread, int object, long address) {
    SlotStack locks = thread.locks;
    int index = locks.lastIndexOf(object);
    if (index < 0) {
      throw notOwner();
    }
    if (index + 1 < locks.size() && locks.get(index + 1) == REENTERED) {
      locks.remove(index, 2);
    } else {
      locks.remove(index, 1);
      release(thread, object, address);
    }
  }

  private static void release(JavaThread thread, int object, long address) {
    if (exchange(address, 0) == CONTENDED) {
      thread.vm.monitors.wake(thread, object, false, 1);
    }
  }

  private static int exchange(long address, int state) {
    while (true) {
      int header = Memory.getInt(address);
      if (Memory.compareAndSetInt(address, header, (header & ~LOCK_MASK) | state)) {
        return header & LOCK_MASK;
      }
    }
  }

  /** Tells whether a thread holds an object's monitor. No safepoint. */
  public static boolean holds(JavaThread thread, int object) {
    return thread.locks.lastIndexOf(object) >= 0;
  }

  /**
   * Does {@code Object.wait}. The lock stack stays as it is, so re-entries are restored for free.
   */
  public void await(JavaThread thread, int object, long nanos) {
    checkOwner(thread, object);
    Threads threads = thread.vm.threads;
    threads.checkInterrupt(thread, null);
    long top = thread.top();
    Waiter waiter = new Waiter(thread, thread.push(object), true);
    Set<Waiter> bucket = bucket(thread, object);
    synchronized (bucket) {
      bucket.add(waiter);
    }
    release(thread, object, thread.address(object));
    Status status = nanos == JavaThread.FOREVER ? Status.WAITING : Status.TIMED_WAITING;
    thread.await(status, nanos, () -> waiter.woken || threads.isInterrupted(thread));
    boolean notified;
    synchronized (bucket) {
      notified = !bucket.remove(waiter);
    }
    acquire(thread, waiter.object);
    thread.setTop(top);
    // A notification must not be lost to an interrupt, which then stays pending.
    if (!notified) {
      threads.checkInterrupt(thread, null);
    }
  }

  /** Notifies up to {@code count} waiters. No safepoint. */
  public void signal(JavaThread thread, int object, int count) {
    checkOwner(thread, object);
    wake(thread, object, true, count);
  }

  private void wake(JavaThread thread, int object, boolean forNotify, int count) {
    Set<Waiter> bucket = bucket(thread, object);
    synchronized (bucket) {
      for (Iterator<Waiter> waiters = bucket.iterator(); count > 0 && waiters.hasNext(); ) {
        Waiter waiter = waiters.next();
        if (waiter.forNotify == forNotify && Memory.getInt(waiter.object) == object) {
          waiters.remove();
          waiter.woken = true;
          waiter.thread.wake();
          count--;
        }
      }
    }
  }

  private Set<Waiter> bucket(JavaThread thread, int object) {
    return buckets.get(thread.identityHash(object) % BUCKETS);
  }

  private static void checkOwner(JavaThread thread, int object) {
    if (!holds(thread, object)) {
      throw notOwner();
    }
  }

  private static Trap notOwner() {
    return new Trap("java/lang/IllegalMonitorStateException", "current thread is not owner");
  }
}
