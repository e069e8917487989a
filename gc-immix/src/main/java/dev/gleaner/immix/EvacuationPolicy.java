package dev.gleaner.immix;

import static dev.gleaner.immix.LineSpace.BLOCK_BYTES;
import static dev.gleaner.toolkit.BlockSpace.NO_BLOCK;

import dev.gleaner.api.Cause;
import dev.gleaner.toolkit.Cycle;
import java.util.BitSet;

/**
 * Decides what moves, and how much room is kept for it.
 *
 * <p>Young survivors that lie scattered are copied, since each would hold a whole line. Those that
 * lie dense gain nothing from a copy, and marking them in place is faster and leaves the reserve to
 * the nursery. The last minor collection tells which kind to expect.
 *
 * <p>Full collections evacuate the sparsest blocks, as many as there is room for. A small reserve
 * guarantees that they can start.
 */
final class EvacuationPolicy {
  private static final int RESERVE_DIVISOR = 50;
  private static final long MIN_RESERVE_BYTES = 4L * BLOCK_BYTES;
  private static final long MIN_YOUNG_BYTES = 4L * BLOCK_BYTES;

  /** Blocks are ranked by how many of these parts their survivors fill. */
  private static final int GRADES = 16;

  private static final int SPARSE_GRADES = GRADES / 2;
  private static final int EMERGENCY_GRADES = GRADES - 1;

  /** Sparse blocks are left alone until they waste this fraction of the memory in use. */
  private static final int TOLERATED_WASTE_DIVISOR = 16;

  private final LineSpace space;
  private final boolean defragments;
  private final long defragmentReserve;
  private long youngReserve;
  private long youngBudget = MIN_YOUNG_BYTES;
  private boolean scattered;
  private long blocksDefragmented;

  // The cycle under way.
  private boolean movesAll;
  private boolean movesYoungAlone;
  private boolean movesYoungInParallel;
  private int sourcesEnd;
  private long sparedBytes;

  EvacuationPolicy(LineSpace space, boolean defragments) {
    this.space = space;
    this.defragments = defragments;
    defragmentReserve =
        defragments ? Math.max(MIN_RESERVE_BYTES, space.maxBytes() / RESERVE_DIVISOR) : 0;
    youngReserve = MIN_YOUNG_BYTES;
  }

  void plan(Cycle cycle) {
    long used = space.usedBytes();
    boolean asked = cycle.cause() != Cause.ALLOCATION;
    // Only an emergency knows exactly what is live, so only it may stake the whole reserve.
    long ceiling = space.maxBytes() - (cycle.emergency() ? 0 : defragmentReserve / 2);
    movesAll = cycle.full() && cycle.moveAll();
    if (cycle.full() && defragments && !movesAll) {
      chooseSources(cycle, ceiling - used);
    }
    if (sourcesEnd > 0) {
      movesYoungAlone = asked && ceiling - used > used;
      space.limitCopies(ceiling);
    } else {
      movesYoungAlone = true;
      long unreserved = space.maxBytes() - defragmentReserve;
      space.limitCopies(asked ? unreserved : Math.min(unreserved, used + youngBudget));
    }
    movesYoungInParallel = movesYoungAlone && (asked || (scattered && !cycle.full()));
  }

  private void chooseSources(Cycle cycle, long roomBytes) {
    BitSet pinned = space.markedBlocks();
    int grades = cycle.emergency() ? EMERGENCY_GRADES : SPARSE_GRADES;
    long[] liveByGrade = new long[GRADES + 1];
    long wasted = 0;
    for (int block = next(0, pinned); block != NO_BLOCK; block = next(block + 1, pinned)) {
      liveByGrade[grade(block)] += space.live(block);
      wasted += grade(block) < grades ? BLOCK_BYTES - space.live(block) : 0;
    }
    long tolerated = cycle.emergency() ? 0 : space.usedBytes() / TOLERATED_WASTE_DIVISOR;
    if (wasted < Math.max(BLOCK_BYTES, tolerated)) {
      return;
    }
    // Copies do not pack perfectly, and running dry midway could leave every source half full.
    long budget = roomBytes / BLOCK_BYTES * BLOCK_BYTES / 4 * 3;
    int lastGrade = 0;
    while (lastGrade < grades - 1 && liveByGrade[lastGrade] <= budget) {
      budget -= liveByGrade[lastGrade++];
    }
    for (int block = next(0, pinned); block != NO_BLOCK; block = next(block + 1, pinned)) {
      int grade = grade(block);
      if (grade < lastGrade || (grade == lastGrade && space.live(block) <= budget)) {
        budget -= grade == lastGrade ? space.live(block) : 0;
        space.evacuateFrom(block);
        sourcesEnd = block + 1;
        blocksDefragmented++;
      }
    }
  }

  /** Returns the next occupied block that evacuation could empty. */
  private int next(int from, BitSet pinned) {
    int block = space.nextOccupied(from);
    while (block != NO_BLOCK && pinned.get(block)) {
      block = space.nextOccupied(block + 1);
    }
    return block;
  }

  private int grade(int block) {
    return Math.min(GRADES, space.live(block) / (BLOCK_BYTES / GRADES));
  }

  boolean movesYoung(boolean parallel) {
    return parallel ? movesYoungInParallel : movesYoungAlone;
  }

  boolean movesOld() {
    return movesAll || sourcesEnd > 0;
  }

  boolean isSource(long object) {
    return movesAll || space.isEvacuated(object);
  }

  /** Takes a tracer's estimate of the lines that its copies saved. */
  void addSpared(long bytes) {
    sparedBytes += bytes;
  }

  void review(Cycle cycle, long survivedBytes) {
    if (!cycle.full()) {
      scattered = space.newlyMarkedBytes() + sparedBytes > 2 * survivedBytes;
      youngBudget = MIN_YOUNG_BYTES + (scattered ? survivedBytes + survivedBytes / 2 : 0);
    }
    long room = Math.max(0, space.maxBytes() - defragmentReserve - space.usedBytes());
    youngReserve = cycle.emergency() ? 0 : Math.min(youngBudget, room / 4);
    space.clearSources(sourcesEnd);
    sourcesEnd = 0;
    sparedBytes = 0;
  }

  long reserveBytes() {
    return defragmentReserve + youngReserve;
  }

  long blocksDefragmented() {
    return blocksDefragmented;
  }
}
