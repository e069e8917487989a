package dev.gleaner.toolkit;

import dev.gleaner.api.Cause;
import dev.gleaner.api.CollectorConfig;

/**
 * Decides how much of its limit a heap uses, and when a full collection is due. All the room that
 * old objects leave is the nursery.
 */
final class HeapSizing {
  /** What a heap with nothing live may use. */
  private static final long FLOOR_BYTES = 64L << 20;

  private static final int BYTES_PER_LIVE_BYTE = 5;

  /** With less than this fraction of the limit free, a heap does little but collect. */
  private static final int STARVATION_DIVISOR = 64;

  private final long minBytes;
  private final long maxBytes;
  private long targetBytes;
  private long occupiedAfterFull;
  private boolean fullDue;
  private boolean starved;

  // What the last cycle left to mutators, and how much of that lay in holes.
  private long offeredBytes;
  private long offeredHoles;
  private long holesAfterFull;
  private double holeYield = 1;

  HeapSizing(CollectorConfig config) {
    minBytes = config.minBytes();
    maxBytes = config.maxBytes();
    targetBytes = Math.clamp(FLOOR_BYTES, minBytes, maxBytes);
  }

  /** Takes what mutators allocated before a cycle. They leave the holes that fit nothing. */
  void review(Cycle cycle, long allocatedBytes) {
    if (cycle.cause() == Cause.ALLOCATION
        && allocatedBytes > 0
        && offeredHoles > offeredBytes / 8) {
      double unused = (double) (offeredBytes - allocatedBytes) / offeredHoles;
      holeYield = (holeYield + Math.clamp(1 - unused, 0, 1)) / 2;
    }
  }

  /**
   * Takes the outcome of a cycle.
   *
   * @param usedBytes the memory in use, holes and side tables included
   * @param requestBytes the allocation that waits for this cycle, or zero
   */
  void update(Cycle cycle, long usedBytes, long holeBytes, long tableBytes, long requestBytes) {
    long occupied = usedBytes - holeBytes;
    if (cycle.full()) {
      long wanted =
          FLOOR_BYTES
              + Math.max(
                  BYTES_PER_LIVE_BYTE * (occupied - tableBytes), usedBytes + 2 * requestBytes);
      // A trough between phases should not undo the growth, unless the program says so.
      long least = cycle.cause() == Cause.ALLOCATION ? targetBytes / 4 * 3 : 0;
      targetBytes = Math.clamp(Math.max(wanted, least), minBytes, maxBytes);
      occupiedAfterFull = occupied;
    }
    starved = maxBytes - occupied < maxBytes / STARVATION_DIVISOR;
    double unusable =
        (1 - holeYield) * (cycle.full() ? 0 : Math.max(0, holeBytes - holesAfterFull));
    holesAfterFull = cycle.full() ? holeBytes : holesAfterFull;
    fullDue =
        starved
            || occupied + unusable - occupiedAfterFull
                > promotionAllowance(targetBytes - occupiedAfterFull);
    offeredHoles = holeBytes;
    offeredBytes = targetBytes - occupied;
  }

  /**
   * Returns how much may be promoted between full collections. Promoting p bytes costs about p of
   * tracing and shrinks the nursery by as much, and a full collection costs the live bytes l. The
   * cost of a byte allocated is then least where p * p + 2 * l * p = 2 * l * room.
   */
  private double promotionAllowance(long room) {
    double live = (double) occupiedAfterFull;
    double best = Math.sqrt(live * live + 2 * live * Math.max(0, room)) - live;
    return Math.min(Math.max(best, 0.5 * room), 0.85 * room);
  }

  /** Returns how much mutators may have in use before they must collect. */
  long allocationLimit() {
    return targetBytes;
  }

  /** Returns the fraction of the memory in holes that mutators have lately been able to use. */
  double holeYield() {
    return holeYield;
  }

  /** Returns how much may stay committed. The slack spares a steady heap from page faults. */
  long commitLimit() {
    return targetBytes + targetBytes / 8;
  }

  boolean isFullDue() {
    return fullDue;
  }

  boolean isStarved() {
    return starved;
  }
}
