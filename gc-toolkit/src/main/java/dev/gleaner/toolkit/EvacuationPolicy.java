package dev.gleaner.toolkit;

import java.util.BitSet;

/**
 * Decides what moves. It is asked once marking is complete, so it need not guess what is live, and
 * evacuation needs no reserve: survivors slide into the blocks that those before them have left.
 */
public interface EvacuationPolicy {
  /** What a cycle has marked. */
  interface Survivors {
    /**
     * Returns the first block from this one on that has movable survivors, or a negative number.
     */
    int nextBlock(int from);

    /** Returns the size of those in a block that are not pinned, and young in a minor cycle. */
    int movableBytes(int block);

    /** Tells whether a block has other survivors too, so that evacuating it does not free it. */
    boolean isHeld(int block);

    /** Returns the fraction of the memory in holes that mutators have lately been able to use. */
    double holeYield();
  }

  /** Returns the blocks whose movable survivors are to be packed together. */
  BitSet choose(Cycle cycle, Survivors survivors);
}
