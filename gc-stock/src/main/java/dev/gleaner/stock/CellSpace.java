package dev.gleaner.stock;

import dev.gleaner.api.CollectorConfig;
import dev.gleaner.api.Memory;
import dev.gleaner.toolkit.BlockSpace;
import dev.gleaner.toolkit.Cycle;

/** Blocks that each hold cells of one size class. */
final class CellSpace extends BlockSpace {
  static final int BLOCK_BYTES = 16 << 10;

  /** Sweeping looks at every cell of a block, which a few free ones do not repay. */
  private static final int MIN_RECYCLED_BYTES = BLOCK_BYTES / 16;

  private final long sizeClasses;

  CellSpace(CollectorConfig config) {
    super(config, BLOCK_BYTES, SizeClasses.COUNT);
    sizeClasses = newTable(Byte.BYTES);
  }

  /** Returns an empty block for a size class, or {@link #NO_BLOCK}. */
  int acquireFor(int sizeClass) {
    int block = acquire();
    if (block != NO_BLOCK) {
      Memory.putByte(sizeClasses + block, (byte) sizeClass);
    }
    return block;
  }

  /** Returns the end of a block's last cell. */
  long cellsEnd(int block) {
    int sizeClass = kindOf(block);
    return address(block)
        + (long) SizeClasses.cellsPerBlock(sizeClass) * SizeClasses.cellBytes(sizeClass);
  }

  /** Returns the first cell from {@code cell} on that is marked, or free; or else {@code end}. */
  long find(boolean marked, long cell, long end, int cellBytes) {
    while (cell < end && isMarked(cell) != marked) {
      cell += cellBytes;
    }
    return cell;
  }

  @Override
  protected int kindOf(int block) {
    return Memory.getByte(sizeClasses + block);
  }

  @Override
  protected int freeBytes(int block, Cycle cycle) {
    int sizeClass = kindOf(block);
    int cellBytes = SizeClasses.cellBytes(sizeClass);
    long end = cellsEnd(block);
    int bytes = 0;
    if (cellBytes <= SizeClasses.MAX_EXACT_BYTES) {
      bytes = (int) (end - address(block)) - markedBytes(block);
    } else {
      for (long cell = address(block); cell < end; cell += cellBytes) {
        bytes += isMarked(cell) ? 0 : cellBytes;
      }
    }
    return bytes >= MIN_RECYCLED_BYTES || cycle.emergency() ? bytes : 0;
  }
}
