package dev.gleaner.mmtk;

import static dev.gleaner.api.ObjectLayout.NULL;

import dev.gleaner.api.Cause;
import dev.gleaner.api.CollectionRequest;
import dev.gleaner.api.MutatorContext;
import dev.gleaner.api.MutatorThread;
import dev.gleaner.mmtk.Pauses.Totals;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * A mutator's slow paths. No native call blocks: one that needs a pause asks for it and returns.
 * Exhaustion is decided here, since MMTk's own rule lets a large request retry for as long as any
 * other thread's requests succeed.
 */
final class MmtkMutator implements MutatorContext {
  private static final int ORDINARY_ATTEMPTS = 2;

  private final Plan plan;
  private final HeapSize size;
  private final Pauses pauses;
  private final @Nullable Poisoner poisoner;
  private final ReentrantLock lastResort;
  private final MutatorThread thread;
  private final long context = Native.ATTACH.call();

  MmtkMutator(MmtkCollector collector, MutatorThread thread) {
    plan = collector.plan;
    size = collector.size;
    pauses = collector.pauses;
    poisoner = collector.poisoner;
    lastResort = collector.lastResort;
    this.thread = thread;
  }

  @Override
  public long allocator() {
    return context;
  }

  @Override
  public int allocate(long bytes) {
    if (!plan.collects()) {
      return allocateWithinLimit(bytes);
    }
    Totals start = pauses.totals();
    for (int attempt = 0; attempt < ORDINARY_ATTEMPTS; attempt++) {
      if (lastResort.isLocked()) {
        takeLastResort();
        lastResort.unlock();
      }
      int ref = attempt(bytes);
      if (ref != NULL) {
        return ref;
      }
      size.expect(bytes);
      awaitPause();
    }
    takeLastResort();
    try {
      return allocateOrGiveUp(bytes, start);
    } finally {
      pauses.desperate = false;
      lastResort.unlock();
    }
  }

  /** Allocates, or asks for a pause and returns null. */
  private int attempt(long bytes) {
    if (size.isStarved()) {
      Native.REQUEST_PAUSE.call(context, 1);
      return NULL;
    }
    int ref = (int) Native.ALLOCATE.call(context, bytes);
    if (poisoner != null && ref != NULL) {
      poisoner.allocated(ref);
    }
    return ref;
  }

  /** NoGC has no trigger to keep it within the limit. */
  private int allocateWithinLimit(long bytes) {
    synchronized (size) {
      long most = bytes + bytes / 64 + 2 * HeapSize.BLOCK_BYTES;
      boolean fits = Native.HELD_BYTES.call() + most <= size.limitBytes;
      return fits ? (int) Native.ALLOCATE.call(context, bytes) : NULL;
    }
  }

  /** While no allocation succeeds, MMTk makes each pause more thorough than the last. */
  private int allocateOrGiveUp(long bytes, Totals start) {
    Totals whenDesperate = null;
    while (true) {
      int ref = attempt(bytes);
      if (ref != NULL) {
        return ref;
      }
      Totals now = pauses.totals();
      if (whenDesperate == null && now.thorough() > start.thorough()) {
        whenDesperate = now;
        pauses.desperate = true;
      }
      size.expect(whenDesperate == null ? bytes : size.limitBytes);
      awaitPause();
      if (whenDesperate != null && now.thorough() > whenDesperate.thorough()) {
        size.forgetStarvation();
        return NULL;
      }
    }
  }

  private void takeLastResort() {
    thread.enterSafeRegion();
    lastResort.lock();
    try {
      thread.leaveSafeRegion();
    } catch (RuntimeException | Error e) {
      lastResort.unlock();
      throw e;
    }
  }

  @Override
  public void collect(CollectionRequest request) {
    if (!plan.collects()) {
      return;
    }
    // Where stress has no minor collections to alternate with, it exercises concurrent marking.
    boolean marks = plan.isConcurrent() && !request.full() && request.cause() == Cause.STRESS;
    Totals start = pauses.totals();
    do {
      pauses.cause = request.cause();
      if (marks) {
        Native.REQUEST_PAUSE.call(context, 0);
      } else {
        Native.REQUEST_COLLECTION.call(context, request.full() ? 1 : 0);
      }
      awaitPause();
    } while (request.full() && pauses.totals().thorough() == start.thorough());
  }

  private void awaitPause() {
    Totals seen = pauses.totals();
    thread.enterSafeRegion();
    pauses.awaitAfter(seen);
    thread.leaveSafeRegion();
  }

  @Override
  public void writeBarrier(int object, long slot, int value) {
    Native.WRITE_BARRIER.call(context, object, slot);
  }

  @Override
  public void copyBarrier(int object, long from, long to, int count) {
    Native.WRITE_BARRIER.call(context, object, to);
  }

  @Override
  public void weakLoadBarrier(int referent) {
    if (plan.isConcurrent()) {
      Native.WEAK_LOAD_BARRIER.call(context, referent);
    }
  }

  @Override
  public void detach() {
    Native.DETACH.call(context);
  }
}
