package dev.gleaner.immix;

import static dev.gleaner.immix.LineSpace.BLOCK_BYTES;

import dev.gleaner.api.Cause;
import dev.gleaner.toolkit.Cycle;
import dev.gleaner.toolkit.EvacuationPolicy;
import java.util.BitSet;

/**
 * Evacuates where the memory won is worth more than the work. Costs are in units of marking a byte.
 *
 * <p>Scattered survivors each hold a whole line, so moving them wins much for little. Dense ones
 * stay. A byte won puts off the next full collection, so it is worth the live bytes over the free
 * ones: the tighter the heap, the more is moved.
 */
final class Defragmentation implements EvacuationPolicy {
  private static final double MOVE_COST = 0.35;

  /** If anything moves, the slots of all that was marked must be forwarded. */
  private static final double FORWARD_COST = 0.55;

  /** Even with memory to spare, dense objects are faster to use and to trace. */
  private static final double MIN_WORTH = 0.5;

  private static final double MAX_WORTH = 32;

  /** A hole is worth at most this much of an empty block, which serves any request. */
  private static final double HOLE_WORTH = 0.75;

  /** So few survivors all move: that takes microseconds, and keeps the holes whole. */
  private static final long FEW_BYTES = 4L * BLOCK_BYTES;

  private final LineSpace space;
  private final boolean movesOld;

  /** What a byte won is worth, or zero before the first cycle. */
  private double worth;

  private long blocksDefragmented;

  Defragmentation(LineSpace space, boolean movesOld) {
    this.space = space;
    this.movesOld = movesOld;
  }

  @Override
  public BitSet choose(Cycle cycle, Survivors survivors) {
    BitSet sources = new BitSet();
    if (cycle.full() && !movesOld && !cycle.moveAll()) {
      return sources;
    }
    double holeWorth = cycle.emergency() ? 0 : HOLE_WORTH * survivors.holeYield();
    if (cycle.full() || worth == 0) {
      appraise(survivors);
    }
    double worthNow = cycle.emergency() || cycle.cause() != Cause.ALLOCATION ? MAX_WORTH : worth;
    BitSet all = new BitSet();
    long allBytes = 0;
    double gains = 0;
    for (int block = survivors.nextBlock(0); block >= 0; block = survivors.nextBlock(block + 1)) {
      int bytes = survivors.movableBytes(block);
      double gain = worthNow * bytesWon(block, cycle, survivors, holeWorth) - MOVE_COST * bytes;
      all.set(block);
      allBytes += bytes;
      sources.set(block, gain > 0);
      gains += Math.max(0, gain);
    }
    if (cycle.moveAll() || allBytes <= FEW_BYTES) {
      sources.or(all);
    } else if (gains <= FORWARD_COST * allBytes && !cycle.emergency()) {
      sources.clear();
    }
    blocksDefragmented += cycle.full() ? sources.cardinality() : 0;
    return sources;
  }

  /** Sets the worth of a byte from a cycle that marked all that is live. */
  private void appraise(Survivors survivors) {
    long live = 0;
    long slack = 0;
    for (int block = survivors.nextBlock(0); block >= 0; block = survivors.nextBlock(block + 1)) {
      live += survivors.movableBytes(block);
      slack += BLOCK_BYTES - survivors.movableBytes(block);
    }
    // What is free with and without evacuation: the saving follows their geometric mean.
    double free = (double) (space.maxBytes() - space.usedBytes() + BLOCK_BYTES);
    worth =
        Math.clamp(live / Math.sqrt((free + slack / 4.0) * (free + slack)), MIN_WORTH, MAX_WORTH);
  }

  private double bytesWon(int block, Cycle cycle, Survivors survivors, double holeWorth) {
    int holes = space.freeBytes(block, cycle);
    int movable = survivors.movableBytes(block);
    if (!survivors.isHeld(block)) {
      return BLOCK_BYTES - movable - holeWorth * holes;
    }
    int holesWithout =
        space.holeBytes(block) > 0
            ? space.holeBytes(block)
            : BLOCK_BYTES - space.markedBytes(block) + movable;
    return holesWithout - holes - movable;
  }

  long blocksDefragmented() {
    return blocksDefragmented;
  }
}
