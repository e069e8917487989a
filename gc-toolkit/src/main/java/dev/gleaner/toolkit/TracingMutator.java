package dev.gleaner.toolkit;

import dev.gleaner.api.CollectionRequest;
import dev.gleaner.api.Memory;
import dev.gleaner.api.MutatorContext;
import dev.gleaner.api.MutatorThread;
import dev.gleaner.api.ObjectLayout;
import dev.gleaner.toolkit.LargeObjectSpace.LargeObject;
import org.jspecify.annotations.Nullable;

/**
 * One mutator of a {@link TracingCollector}. A subclass finds memory for small objects, in
 * <em>buffers</em>: the pairs of cursor and limit that inline allocation works on. Large objects,
 * the write barrier and collecting when memory runs out are handled here.
 */
public abstract class TracingMutator implements MutatorContext {
  private static final int PAIR_BYTES = 2 * Long.BYTES;

  /** Keeps the cursors of different mutators out of each other's cache lines. */
  private static final int PADDING_BYTES = 64;

  final MutatorThread thread;
  final RememberedSet remembered;

  private final TracingCollector collector;
  private final long pairs;
  private final long pairsEnd;
  private long handedOutBytes;
  private @Nullable LargeObject uninitialized;

  /** Makes a mutator with this many buffers, all empty. The inline path's come first. */
  protected TracingMutator(TracingCollector collector, MutatorThread thread, int buffers) {
    this.collector = collector;
    this.thread = thread;
    remembered = new RememberedSet(collector.base(), collector.types);
    pairs = Memory.allocateZeroed((long) buffers * PAIR_BYTES + 2 * PADDING_BYTES) + PADDING_BYTES;
    pairsEnd = pairs + (long) buffers * PAIR_BYTES;
  }

  /**
   * Returns the address of a small object that was {@linkplain #bump bumped} out of a buffer, or
   * zero if there must be a collection first. The buffer may still have room.
   */
  protected abstract long allocateSmall(int bytes);

  /** Forgets the blocks that this mutator was sweeping. Called before each collection. */
  protected void retire() {}

  /** Takes memory from a buffer, or returns zero if it has too little. */
  protected final long bump(int buffer, int bytes) {
    long pair = pairs + (long) buffer * PAIR_BYTES;
    long cursor = Memory.getLong(pair);
    if (cursor + bytes > Memory.getLong(pair + Long.BYTES)) {
      return 0;
    }
    Memory.putLong(pair, cursor + bytes);
    return cursor;
  }

  /** Zeroes free memory and makes it a buffer's. What that had left is lost until a collection. */
  protected final void refill(int buffer, long start, long end) {
    Memory.fill(start, end - start, (byte) 0);
    reset(pairs + (long) buffer * PAIR_BYTES, start, end);
  }

  private void reset(long pair, long start, long end) {
    handedOutBytes += end - start - unusedBytes(pair);
    Memory.putLong(pair, start);
    Memory.putLong(pair + Long.BYTES, end);
  }

  private static long unusedBytes(long pair) {
    return Memory.getLong(pair + Long.BYTES) - Memory.getLong(pair);
  }

  @Override
  public final long allocator() {
    return pairs;
  }

  @Override
  public final int allocate(long bytes) {
    long object = tryAllocate(bytes);
    if (object == 0) {
      object = collector.pauses().collectAndAllocate(this, bytes);
    }
    collector.warmUp.startIfDue();
    if (uninitialized != null) {
      uninitialized.initialize();
      uninitialized = null;
    }
    return object == 0 ? ObjectLayout.NULL : ObjectLayout.reference(collector.base(), object);
  }

  final long tryAllocate(long bytes) {
    if (bytes <= TracingCollector.MAX_SMALL_BYTES) {
      return allocateSmall((int) bytes);
    }
    uninitialized = collector.largeObjects.reserve(bytes);
    if (uninitialized == null) {
      return 0;
    }
    handedOutBytes += bytes;
    return uninitialized.address();
  }

  @Override
  public final void collect(CollectionRequest request) {
    collector.pauses().collect(this, request);
  }

  @Override
  public final void writeBarrier(int object, long slot, int value) {
    remembered.recordStore(object, slot, value);
  }

  @Override
  public final void copyBarrier(int object, long from, long to, int count) {
    remembered.recordCopy(object, to, count);
  }

  @Override
  public final void detach() {
    collector.mutators.remove(this);
  }

  final void retireBuffers() {
    for (long pair = pairs; pair < pairsEnd; pair += PAIR_BYTES) {
      if (Memory.getLong(pair) != 0) {
        reset(pair, 0, 0);
      }
    }
    retire();
  }

  /**
   * Exact while this mutator is stopped. Otherwise a pair may be caught halfway through a refill.
   */
  final long allocatedBytes() {
    long bytes = handedOutBytes;
    for (long pair = pairs; pair < pairsEnd; pair += PAIR_BYTES) {
      bytes -= Math.clamp(unusedBytes(pair), 0, collector.space.blockBytes());
    }
    return Math.max(0, bytes);
  }

  final void free() {
    Memory.free(pairs - PADDING_BYTES);
  }
}
