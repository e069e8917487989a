package dev.gleaner.mmtk;

import dev.gleaner.api.Cause;
import dev.gleaner.api.CollectorConfig;
import dev.gleaner.api.Memory;

/**
 * How much of its limit the heap uses. It grows by the rule of Gleaner's own collectors, so that a
 * comparison is one of collectors and not of sizing rules. Only pauses and running mutators call
 * it.
 */
final class HeapSize {
  /** What a heap with nothing live may use. */
  private static final long FLOOR_BYTES = 64L << 20;

  private static final int BYTES_PER_LIVE_BYTE = 5;

  /** With less than this fraction of the limit free, a heap does little but collect. */
  private static final int STARVATION_DIVISOR = 64;

  private static final int MAX_STARVED_COLLECTIONS = 3;

  /** What MMTk's allocators take at a time. */
  static final long BLOCK_BYTES = 32 << 10;

  /** The mappings that PageProtect leaves to the JVM. */
  private static final int JVM_MAPPINGS = 4096;

  /** The most that the plan may use outside a pause. */
  final long limitBytes;

  private final long minBytes;
  private long targetBytes;
  private long requestBytes;
  private long allocatedBytes;
  private int starvedCollections;
  private volatile boolean starved;

  HeapSize(Plan plan, CollectorConfig config) {
    long max = config.maxBytes();
    if (plan == Plan.PAGE_PROTECT) {
      // Each live object may split the protected pages around it into two more mappings.
      max = Math.min(max, (AddressRange.maxMappings() - JVM_MAPPINGS) / 2 * Memory.pageSize());
    }
    limitBytes = max - overshoot(plan, config);
    minBytes = Math.min(config.minBytes(), limitBytes);
    setTarget(plan.collects() ? FLOOR_BYTES : limitBytes);
  }

  /**
   * Returns by how much a pause may pass the size that MMTk is given. Each worker may leave two
   * blocks part empty, and Immix lets defragmentation take 2% more than is free.
   */
  private static long overshoot(Plan plan, CollectorConfig config) {
    long max = config.maxBytes();
    long blocks = plan.copies() ? Math.min(2 * BLOCK_BYTES * config.threads(), max / 8) : 0;
    // Under stress every full collection defragments, and several in a row each take their share.
    long defragmentation = plan.hasImmixSpace() ? max / (config.stress() ? 16 : 40) : 0;
    return blocks + defragmentation + stressedNurseryBytes(plan, config);
  }

  /**
   * Returns a size for GenImmix's nursery under stress, or else zero. Moving every old object
   * spends the room that was kept for the young ones, so it must be kept twice.
   */
  static long stressedNurseryBytes(Plan plan, CollectorConfig config) {
    boolean applies = plan == Plan.GEN_IMMIX && config.stress();
    return applies ? Math.min(config.maxBytes(), FLOOR_BYTES) / 16 : 0;
  }

  /** Notes a request that failed, so that the next full collection makes room for it. */
  synchronized void expect(long bytes) {
    requestBytes = Math.max(requestBytes, bytes);
  }

  synchronized void afterFullCollection(Cause cause) {
    long liveBytes = Native.HELD_BYTES.call();
    long wanted =
        FLOOR_BYTES + Math.max(BYTES_PER_LIVE_BYTE * liveBytes, 2 * (liveBytes + requestBytes));
    requestBytes = 0;
    // A trough between phases should not undo the growth, unless the program says so.
    setTarget(Math.max(wanted, cause == Cause.ALLOCATION ? targetBytes / 4 * 3 : 0));

    // Free pages leave out the holes in blocks, which show in how much the mutators could allocate.
    long allocatedBefore = allocatedBytes;
    allocatedBytes = Native.ALLOCATED_BYTES.call();
    long freeBytes = limitBytes - Native.RESERVED_BYTES.call();
    if (Math.max(freeBytes, allocatedBytes - allocatedBefore) >= limitBytes / STARVATION_DIVISOR) {
      starvedCollections = 0;
    } else if (cause == Cause.ALLOCATION) {
      starvedCollections++;
    }
    // Defragmentation may take blocks past the limit, and filling their holes would make that
    // stick.
    starved = starvedCollections >= MAX_STARVED_COLLECTIONS || liveBytes > limitBytes;
  }

  /** Tells whether the heap should count as exhausted. MMTk would collect for every last line. */
  boolean isStarved() {
    return starved;
  }

  /** Lets a program that has been told of exhaustion use what little is left. */
  synchronized void forgetStarvation() {
    starvedCollections = 0;
    starved = false;
  }

  private void setTarget(long bytes) {
    targetBytes = Math.clamp(bytes, minBytes, limitBytes);
    Native.SET_TARGET.call(targetBytes);
  }
}
