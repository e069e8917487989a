package dev.gleaner.stock;

import static dev.gleaner.toolkit.BlockSpace.NO_BLOCK;

import dev.gleaner.api.MutatorThread;
import dev.gleaner.toolkit.TracingMutator;
import java.util.Arrays;

/** Allocation from runs of free cells, with a buffer for each size class. Sweeping is lazy. */
final class StockMutator extends TracingMutator {
  private final CellSpace space;

  /** For each class, the part of a recycled block that has yet to be swept. */
  private final long[] unswept = new long[SizeClasses.COUNT];

  private final long[] cellsEnd = new long[SizeClasses.COUNT];

  StockMutator(Stock collector, MutatorThread thread, CellSpace space) {
    super(collector, thread, SizeClasses.COUNT);
    this.space = space;
  }

  @Override
  protected long allocateSmall(int bytes) {
    int sizeClass = SizeClasses.of(bytes);
    int cellBytes = SizeClasses.cellBytes(sizeClass);
    long object = bump(sizeClass, cellBytes);
    if (object == 0 && (takeFreeRun(sizeClass, cellBytes) || takeEmptyBlock(sizeClass))) {
      object = bump(sizeClass, cellBytes);
    }
    return object;
  }

  private boolean takeFreeRun(int sizeClass, int cellBytes) {
    while (unswept[sizeClass] < cellsEnd[sizeClass] || takeRecycledBlock(sizeClass)) {
      long start = space.find(false, unswept[sizeClass], cellsEnd[sizeClass], cellBytes);
      unswept[sizeClass] = space.find(true, start, cellsEnd[sizeClass], cellBytes);
      if (start < unswept[sizeClass]) {
        refill(sizeClass, start, unswept[sizeClass]);
        return true;
      }
    }
    return false;
  }

  private boolean takeRecycledBlock(int sizeClass) {
    int block = space.nextRecyclable(sizeClass);
    if (block != NO_BLOCK) {
      unswept[sizeClass] = space.address(block);
      cellsEnd[sizeClass] = space.cellsEnd(block);
    }
    return block != NO_BLOCK;
  }

  private boolean takeEmptyBlock(int sizeClass) {
    int block = space.acquireFor(sizeClass);
    if (block != NO_BLOCK) {
      refill(sizeClass, space.address(block), space.cellsEnd(block));
    }
    return block != NO_BLOCK;
  }

  @Override
  protected void retire() {
    Arrays.fill(cellsEnd, 0);
  }
}
