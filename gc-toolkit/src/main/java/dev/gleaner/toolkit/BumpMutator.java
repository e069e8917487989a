package dev.gleaner.toolkit;

import dev.gleaner.api.Cause;
import dev.gleaner.api.CollectionRequest;
import dev.gleaner.api.Memory;
import dev.gleaner.api.MutatorContext;
import dev.gleaner.api.MutatorThread;
import dev.gleaner.api.ObjectLayout;

/** One mutator of a {@link BumpCollector}. Pauses run on the thread that needs one. */
final class BumpMutator implements MutatorContext {
  static final int MAX_BUFFERED_BYTES = 4 << 10;

  private static final int BUFFER_BYTES = 32 << 10;

  /** Keeps the cursors of different mutators out of each other's cache lines. */
  private static final int PADDED_PAIR_BYTES = 128;

  private final BumpCollector collector;
  private final MutatorThread thread;
  private final long cursor = Memory.allocateZeroed(PADDED_PAIR_BYTES);
  private final long limit = cursor + Long.BYTES;

  BumpMutator(BumpCollector collector, MutatorThread thread) {
    this.collector = collector;
    this.thread = thread;
  }

  @Override
  public long allocator() {
    return cursor;
  }

  @Override
  public int allocate(long bytes) {
    long object = tryAllocate(bytes);
    while (object == 0) {
      if (collector.binding.stopTheWorld(thread)) {
        return collectAndAllocate(bytes);
      }
      object = tryAllocate(bytes);
    }
    return collector.reference(object);
  }

  /** Allocating inside the pause keeps other mutators from taking the room first. */
  private int collectAndAllocate(long bytes) {
    boolean full = collector.runCycle(new Cycle(Cause.ALLOCATION, false, false, false), bytes);
    long object = tryAllocate(bytes);
    if (object == 0 && !full) {
      full = collector.runCycle(new Cycle(Cause.ALLOCATION, true, false, false), bytes);
      object = tryAllocate(bytes);
    }
    if (object == 0) {
      collector.runCycle(new Cycle(Cause.ALLOCATION, true, true, false), bytes);
      object = tryAllocate(bytes);
    }
    collector.binding.resumeTheWorld(Cause.ALLOCATION, full);
    return object == 0 ? ObjectLayout.NULL : collector.reference(object);
  }

  private long tryAllocate(long bytes) {
    boolean buffered = bytes <= MAX_BUFFERED_BYTES;
    long object = Memory.getLong(cursor);
    if (buffered && bytes <= unusedBytes()) {
      Memory.putLong(cursor, object + bytes);
      return object;
    }
    long claimed = buffered ? BUFFER_BYTES : bytes;
    synchronized (collector.lock) {
      object = collector.claim(claimed);
      if (object == 0) {
        return 0;
      }
      collector.claimedBytes += claimed;
      if (buffered) {
        retireBuffer();
        Memory.putLong(cursor, object + bytes);
        Memory.putLong(limit, object + claimed);
      }
    }
    Memory.fill(object, claimed, (byte) 0);
    return object;
  }

  long unusedBytes() {
    return Memory.getLong(limit) - Memory.getLong(cursor);
  }

  /** Call it with the collector's lock. */
  void retireBuffer() {
    collector.claimedBytes -= unusedBytes();
    Memory.putLong(cursor, 0);
    Memory.putLong(limit, 0);
  }

  @Override
  public void collect(CollectionRequest request) {
    boolean stopped;
    do {
      stopped = collector.binding.stopTheWorld(thread);
    } while (!stopped);
    Cycle cycle = new Cycle(request.cause(), request.full(), false, request.moveAll());
    collector.binding.resumeTheWorld(request.cause(), collector.runCycle(cycle, 0));
  }

  @Override
  public void writeBarrier(int object, long slot, int value) {
    remember(object);
  }

  @Override
  public void copyBarrier(int object, long from, long to, int count) {
    remember(object);
  }

  private void remember(int object) {
    synchronized (collector.lock) {
      collector.remember(object);
    }
  }

  @Override
  public void detach() {
    synchronized (collector.lock) {
      retireBuffer();
      collector.mutators.remove(this);
    }
    Memory.free(cursor);
  }
}
