package dev.gleaner.toolkit;

import static dev.gleaner.api.ObjectLayout.ALIGNMENT;
import static dev.gleaner.toolkit.BlockSpace.NO_BLOCK;
import static dev.gleaner.toolkit.WordBitmap.CHUNK_BYTES;

import dev.gleaner.api.TypeTable;
import java.util.ArrayDeque;
import java.util.BitSet;

/**
 * Gives the survivors of one block after another their new places, and moves their marks there.
 * They keep their order, so what was allocated together stays together.
 */
final class Packer {
  /** Blocks that will be empty by the time that the survivors now being placed move. */
  final ArrayDeque<Integer> vacated = new ArrayDeque<>();

  /** The blocks that have received survivors. */
  final BitSet targets = new BitSet();

  /** Whether to take fresh blocks first, so that no survivor keeps its address. */
  boolean movesAll;

  private final BlockSpace space;
  private final TypeTable types;
  private final Forwarding forwarding;
  private final WordBitmap movable;

  // In the target, the marks are set up to the first of these, and places given up to the second.
  private long marked;
  private long cursor;
  private long limit;

  Packer(BlockSpace space, TypeTable types, Forwarding forwarding) {
    this.space = space;
    this.types = types;
    this.forwarding = forwarding;
    movable = forwarding.movable;
  }

  /** Places the movable survivors of a block. Those of a held one stay if no room is left. */
  void pack(int block, boolean held) {
    long end = space.address(block + 1);
    space.marks.flip(movable, space.address(block), space.blockBytes());
    if (!held) {
      vacated.addLast(block);
    }
    long from = space.address(block);
    while (from < end) {
      from = packRun(from, end);
    }
  }

  /** Places chunks up to one that no object sticks out of, and returns where it stopped. */
  private long packRun(long start, long blockEnd) {
    long end = start;
    long bytes = 0;
    long bits;
    do {
      bits = movable.chunk(end);
      bytes += (long) Long.bitCount(bits) * ALIGNMENT;
      end += CHUNK_BYTES;
    } while (bits < 0 && end < blockEnd);
    if (bytes > limit - cursor) {
      return packObjects(start, end, blockEnd);
    }
    for (long chunk = start; chunk < end; chunk += CHUNK_BYTES) {
      forwarding.send(chunk, cursor);
      cursor += (long) Long.bitCount(movable.chunk(chunk)) * ALIGNMENT;
    }
    return end;
  }

  /** Splits a run between targets. The objects that start in one chunk must go to the same. */
  private long packObjects(long start, long end, long blockEnd) {
    for (long first = movable.nextSet(start, end); first < end; ) {
      long chunkEnd = (first + CHUNK_BYTES) & -CHUNK_BYTES;
      long bytes = 0;
      long object = first;
      while (object < chunkEnd) {
        long size = types.sizeAt(object);
        bytes += size;
        object = movable.nextSet(object + size, end);
      }
      if (bytes > limit - cursor && !nextTarget()) {
        leave(first, blockEnd);
        return blockEnd;
      }
      forwarding.send(first, cursor);
      cursor += bytes;
      first = object;
    }
    return end;
  }

  private void leave(long first, long end) {
    for (long start = first; start < end; ) {
      long stop = movable.nextClear(start, end);
      space.marks.set(start, (int) (stop - start), false);
      start = movable.nextSet(stop, end);
    }
  }

  private boolean nextTarget() {
    int block = movesAll || vacated.isEmpty() ? space.acquire(Long.MAX_VALUE) : NO_BLOCK;
    if (block == NO_BLOCK && vacated.isEmpty()) {
      return false;
    }
    closeTarget();
    marked = space.address(block == NO_BLOCK ? vacated.removeFirst() : block);
    cursor = marked;
    limit = marked + space.blockBytes();
    return true;
  }

  long roomBytes() {
    return limit - cursor;
  }

  /** Returns the block that the next survivor would go to, or {@link BlockSpace#NO_BLOCK}. */
  int target() {
    return cursor < limit ? space.blockAt(cursor) : NO_BLOCK;
  }

  /** Marks all that was placed so far. */
  void flush() {
    if (cursor > marked) {
      space.marks.set(marked, (int) (cursor - marked), false);
      targets.set(space.blockAt(marked));
      marked = cursor;
    }
  }

  void closeTarget() {
    flush();
    marked = 0;
    cursor = 0;
    limit = 0;
  }
}
