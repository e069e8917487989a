package dev.gleaner.immix;

import dev.gleaner.api.CollectorConfig;
import dev.gleaner.api.Memory;
import dev.gleaner.toolkit.BlockSpace;
import dev.gleaner.toolkit.Cycle;

/**
 * Blocks of lines. A line is marked if any part of a survivor lies in it, and a run of unmarked
 * lines is a hole to allocate into. Blocks are tallied in bytes.
 */
final class LineSpace extends BlockSpace {
  static final int BLOCK_BYTES = 32 << 10;
  static final int LINE_SHIFT = 8;
  static final int LINE_BYTES = 1 << LINE_SHIFT;
  private static final int BLOCK_LINES = BLOCK_BYTES / LINE_BYTES;
  private static final byte MARKED = 1;

  /** A byte a line, placed so that an address shifted by {@link #LINE_SHIFT} is the index. */
  private final long lineMarks;

  /** How many lines of each block were marked at its last sweep. */
  private final long lineCounts;

  /** A byte a block: whether the cycle under way evacuates it. */
  private final long sources;

  private long newlyMarkedLines;

  LineSpace(CollectorConfig config) {
    super(config, BLOCK_BYTES, 1);
    lineMarks = newTable(BLOCK_LINES) - (address(0) >>> LINE_SHIFT);
    lineCounts = newTable(Byte.BYTES);
    sources = newTable(Byte.BYTES);
  }

  private long markOf(long address) {
    return lineMarks + (address >>> LINE_SHIFT);
  }

  void markLines(long object, int bytes) {
    long first = markOf(object);
    long last = markOf(object + bytes - 1);
    Memory.putByte(first, MARKED);
    Memory.putByte(last, MARKED);
    if (bytes > LINE_BYTES) {
      Memory.fill(first, last - first, MARKED);
    }
  }

  /** Returns the first free line from {@code line} on, or {@code blockEnd}. */
  long holeStart(long line, long blockEnd) {
    while (line < blockEnd && Memory.getByte(markOf(line)) == MARKED) {
      line += LINE_BYTES;
    }
    return line;
  }

  /** Returns the first marked line from {@code line} on, or {@code blockEnd}. */
  long holeEnd(long line, long blockEnd) {
    while (line < blockEnd && Memory.getByte(markOf(line)) != MARKED) {
      line += LINE_BYTES;
    }
    return line;
  }

  void evacuateFrom(int block) {
    Memory.putByte(sources + block, MARKED);
  }

  boolean isEvacuated(long object) {
    return Memory.getByte(sources + blockAt(object)) != 0;
  }

  /** Returns the size of the lines that the last cycle marked. */
  long newlyMarkedBytes() {
    return newlyMarkedLines * LINE_BYTES;
  }

  @Override
  protected void prepare(Cycle cycle) {
    newlyMarkedLines = 0;
    if (cycle.full()) {
      Memory.fill(markOf(address(0)), (long) occupiedEnd() * BLOCK_LINES, (byte) 0);
      Memory.fill(lineCounts, occupiedEnd(), (byte) 0);
    }
  }

  /** Ends the evacuation of all blocks below {@code end}. */
  void clearSources(int end) {
    Memory.fill(sources, end, (byte) 0);
  }

  @Override
  protected int freeBytes(int block, Cycle cycle) {
    long marks = markOf(address(block));
    int lines = 0;
    for (int i = 0; i < BLOCK_LINES; i += Long.BYTES) {
      lines += Long.bitCount(Memory.getLong(marks + i));
    }
    newlyMarkedLines += lines - Byte.toUnsignedInt(Memory.getByte(lineCounts + block));
    Memory.putByte(lineCounts + block, (byte) lines);
    return (BLOCK_LINES - lines) * LINE_BYTES;
  }

  @Override
  protected void poisonHoles(int block) {
    long blockEnd = address(block + 1);
    for (long end = address(block); end < blockEnd; ) {
      long start = holeStart(end, blockEnd);
      end = holeEnd(start, blockEnd);
      poison(start, end);
    }
  }
}
