package dev.gleaner.stock;

import static dev.gleaner.api.ObjectLayout.ALIGNMENT;
import static dev.gleaner.api.ObjectLayout.MIN_OBJECT_BYTES;
import static dev.gleaner.stock.CellSpace.BLOCK_BYTES;
import static dev.gleaner.toolkit.TracingCollector.MAX_SMALL_BYTES;

import java.util.ArrayList;
import java.util.List;

/**
 * The sizes of cells. They rise by a word up to 128 bytes and then by about an eighth, and each is
 * the largest that fits as many times into a block.
 */
final class SizeClasses {
  private static final List<Integer> CELL_BYTES = cellSizes();
  static final int COUNT = CELL_BYTES.size();

  /** Up to this size, an object fills its cell. */
  static final int MAX_EXACT_BYTES = 128;

  /** The class of each size, in words. */
  private static final byte[] CLASSES = new byte[MAX_SMALL_BYTES / ALIGNMENT + 1];

  static {
    for (int words = 0, sizeClass = 0; words < CLASSES.length; words++) {
      sizeClass += words * ALIGNMENT > cellBytes(sizeClass) ? 1 : 0;
      CLASSES[words] = (byte) sizeClass;
    }
  }

  private SizeClasses() {}

  private static List<Integer> cellSizes() {
    List<Integer> sizes = new ArrayList<>(List.of(MIN_OBJECT_BYTES));
    while (sizes.getLast() < MAX_SMALL_BYTES) {
      int least = sizes.getLast() + Math.max(ALIGNMENT, (sizes.getLast() / 8) & -ALIGNMENT);
      sizes.add((BLOCK_BYTES / (BLOCK_BYTES / least)) & -ALIGNMENT);
    }
    return List.copyOf(sizes);
  }

  static List<Integer> all() {
    return CELL_BYTES;
  }

  static int of(int objectBytes) {
    return CLASSES[objectBytes / ALIGNMENT];
  }

  static int cellBytes(int sizeClass) {
    return CELL_BYTES.get(sizeClass);
  }

  static int cellsPerBlock(int sizeClass) {
    return BLOCK_BYTES / cellBytes(sizeClass);
  }
}
