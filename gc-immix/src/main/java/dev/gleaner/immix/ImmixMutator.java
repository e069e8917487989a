package dev.gleaner.immix;

import static dev.gleaner.immix.LineSpace.BLOCK_BYTES;
import static dev.gleaner.immix.LineSpace.LINE_BYTES;
import static dev.gleaner.toolkit.BlockSpace.NO_BLOCK;

import dev.gleaner.api.MutatorThread;
import dev.gleaner.toolkit.TracingMutator;

/**
 * Bump allocation into holes, and then into empty blocks. An object longer than a line that misses
 * the current hole goes to a second buffer, so that it does not make the first skip small holes.
 */
final class ImmixMutator extends TracingMutator {
  private static final int INLINE = 0;
  private static final int OVERFLOW = 1;

  private final LineSpace space;

  /** The part of a recycled block that has yet to be searched for holes. */
  private long unswept;

  private long blockEnd;

  ImmixMutator(Immix collector, MutatorThread thread, LineSpace space) {
    super(collector, thread, 2);
    this.space = space;
  }

  @Override
  protected long allocateSmall(int bytes) {
    long object = bump(INLINE, bytes);
    if (object == 0 && bytes > LINE_BYTES) {
      object = bump(OVERFLOW, bytes);
      if (object == 0 && takeEmptyBlock(OVERFLOW)) {
        object = bump(OVERFLOW, bytes);
      }
    }
    if (object == 0 && (takeHole(bytes) || takeEmptyBlock(INLINE))) {
      object = bump(INLINE, bytes);
    }
    return object;
  }

  private boolean takeEmptyBlock(int buffer) {
    int block = space.acquire();
    if (block != NO_BLOCK) {
      refill(buffer, space.address(block), space.address(block) + BLOCK_BYTES);
    }
    return block != NO_BLOCK;
  }

  private boolean takeHole(int bytes) {
    while (unswept < blockEnd || takeRecycledBlock()) {
      long start = space.holeStart(unswept, blockEnd);
      unswept = space.holeEnd(start, blockEnd);
      if (unswept - start >= bytes) {
        refill(INLINE, start, unswept);
        return true;
      }
    }
    return false;
  }

  private boolean takeRecycledBlock() {
    int block = space.nextRecyclable(0);
    if (block != NO_BLOCK) {
      unswept = space.address(block);
      blockEnd = unswept + BLOCK_BYTES;
    }
    return block != NO_BLOCK;
  }

  @Override
  protected void retire() {
    unswept = blockEnd;
  }
}
