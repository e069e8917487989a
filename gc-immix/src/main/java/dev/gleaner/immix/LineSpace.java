package dev.gleaner.immix;

import dev.gleaner.api.CollectorConfig;
import dev.gleaner.toolkit.BlockSpace;
import dev.gleaner.toolkit.Cycle;

/**
 * Blocks of lines. A line is free if no part of a survivor lies in it, and a run of free lines is a
 * hole to allocate into.
 */
final class LineSpace extends BlockSpace {
  static final int BLOCK_BYTES = 32 << 10;

  /** The marks of a line are one half of a long. */
  static final int LINE_BYTES = CHUNK_BYTES / 2;

  LineSpace(CollectorConfig config) {
    super(config, BLOCK_BYTES, 1);
  }

  private boolean isFree(long line) {
    return (int) (marksAt(line) >>> ((line & LINE_BYTES) == 0 ? 0 : Integer.SIZE)) == 0;
  }

  /** Returns the first free line from {@code line} on, or {@code blockEnd}. */
  long holeStart(long line, long blockEnd) {
    while (line < blockEnd && !isFree(line)) {
      line += LINE_BYTES;
    }
    return line;
  }

  /** Returns the first line in use from {@code line} on, or {@code blockEnd}. */
  long holeEnd(long line, long blockEnd) {
    while (line < blockEnd && isFree(line)) {
      line += LINE_BYTES;
    }
    return line;
  }

  @Override
  protected int freeBytes(int block, Cycle cycle) {
    long start = address(block);
    long lines = 0;
    for (int offset = 0; offset < BLOCK_BYTES; offset += CHUNK_BYTES) {
      long marks = marksAt(start + offset);
      // Less one, only a half that is zero turns negative.
      lines += (((marks >>> Integer.SIZE) - 1) >>> 63) + (((marks & 0xFFFF_FFFFL) - 1) >>> 63);
    }
    return (int) lines * LINE_BYTES;
  }
}
