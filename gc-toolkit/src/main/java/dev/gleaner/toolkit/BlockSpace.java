package dev.gleaner.toolkit;

import dev.gleaner.api.CollectorConfig;
import dev.gleaner.api.Memory;
import dev.gleaner.api.ObjectLayout;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Small objects, in aligned blocks of one size. A block is known by its index.
 *
 * <p>Tracing marks every word of a survivor in a bitmap, and marks stick until the next full
 * collection. A sweep reads only that bitmap, and only for the blocks that the cycle covered. It
 * frees those without survivors. A subclass that can reuse the holes between survivors overrides
 * {@link #freeBytes}, and its mutators find them, lazily, in the blocks that {@link
 * #nextRecyclable} hands out.
 */
public class BlockSpace {
  public static final int NO_BLOCK = -1;

  /** The memory that one long of {@linkplain #marksAt marks} stands for. */
  public static final int CHUNK_BYTES = WordBitmap.CHUNK_BYTES;

  final HeapMemory memory;
  final WordBitmap marks;
  final boolean verify;

  /** The blocks that the cycle under way covers. After marking, only those with survivors. */
  final BitSet collected = new BitSet();

  /** The block that the next minor collection goes on evacuating into. It is not recycled. */
  int openBlock = NO_BLOCK;

  private final long start;
  private final int shift;
  private final long freeTable;
  private final BitSet occupied = new BitSet();
  private final BitSet[] recyclable;
  private final int[] recycleCursors;
  private long holeBytes;

  /**
   * Reserves the heap's addresses.
   *
   * @param blockBytes a power of two
   * @param kinds how many {@linkplain #kindOf kinds} of block are recycled apart
   */
  public BlockSpace(CollectorConfig config, int blockBytes, int kinds) {
    if (Integer.bitCount(blockBytes) != 1 || blockBytes < Memory.pageSize()) {
      throw new IllegalArgumentException("a block is a power of two, and no less than a page");
    }
    shift = Integer.numberOfTrailingZeros(blockBytes);
    memory = new HeapMemory(config.maxBytes(), shift);
    verify = config.verify();
    start = memory.range.start;
    marks = new WordBitmap(memory);
    freeTable = memory.newTable(Integer.BYTES);
    recyclable = new BitSet[kinds];
    for (int kind = 0; kind < kinds; kind++) {
      recyclable[kind] = new BitSet();
    }
    recycleCursors = new int[kinds];
  }

  /**
   * Returns the address of a zeroed table with an entry for each block, which counts against the
   * heap's limit. Call it from a constructor.
   */
  protected final long newTable(int bytesPerBlock) {
    return memory.newTable(bytesPerBlock);
  }

  public final int blockBytes() {
    return 1 << shift;
  }

  public final long address(int block) {
    return start + ((long) block << shift);
  }

  public final int blockAt(long address) {
    return (int) ((address - start) >>> shift);
  }

  /** Returns the memory in use: whole blocks, large objects and side tables. */
  public final long usedBytes() {
    return memory.usedBytes();
  }

  /** Returns the heap's hard limit. */
  public final long maxBytes() {
    return memory.maxBytes;
  }

  /** Returns the free memory inside occupied blocks, as of the last sweep. */
  public final long holeBytes() {
    return holeBytes;
  }

  /**
   * Returns the free memory that the last sweep found in a block with old objects, or else zero.
   */
  public final int holeBytes(int block) {
    return Memory.getInt(freeEntry(block));
  }

  /** Gives a mutator an empty block, not zeroed; or {@link #NO_BLOCK} if it must collect. */
  public final int acquire() {
    return acquire(memory.allocationLimit);
  }

  final int acquire(long limit) {
    HeapMemory.Run run = memory.acquire(memory.blocks, 1, limit);
    return run == null ? NO_BLOCK : run.first();
  }

  /** Hands out each block with holes once between collections, then {@link #NO_BLOCK}. */
  public final synchronized int nextRecyclable(int kind) {
    int block = recyclable[kind].nextSetBit(recycleCursors[kind]);
    recycleCursors[kind] = block == NO_BLOCK ? Integer.MAX_VALUE : block + 1;
    return block;
  }

  /** Tells whether the word at this address is part of a survivor. */
  public final boolean isMarked(long address) {
    return marks.get(address);
  }

  /** Returns a bit for each word of the chunk at this address, set if it is part of a survivor. */
  public final long marksAt(long address) {
    return marks.chunk(address);
  }

  /** Returns the size of a block's survivors. */
  public final int markedBytes(int block) {
    return marks.count(address(block), blockBytes());
  }

  /** Returns how much of a block is worth recycling. A sweep asks about those with survivors. */
  protected int freeBytes(int block, Cycle cycle) {
    return 0;
  }

  /** Returns which requests an occupied block can serve, such as its size class. */
  protected int kindOf(int block) {
    return 0;
  }

  /** Finds the blocks that a cycle covers: all, or those that mutators have had since the last. */
  final void beginCycle(Cycle cycle) {
    collected.or(memory.blocks.used);
    if (cycle.full()) {
      forgetSurvivors();
      return;
    }
    collected.andNot(occupied);
    for (int kind = 0; kind < recyclable.length; kind++) {
      if (recycleCursors[kind] > 0) {
        collected.or(recyclable[kind].get(0, recycleCursors[kind]));
      }
    }
  }

  private void forgetSurvivors() {
    marks.clearAll(start, address(occupied.length()));
    Memory.fill(freeTable, (long) occupied.length() * Integer.BYTES, (byte) 0);
    occupied.clear();
    for (BitSet blocks : recyclable) {
      blocks.clear();
    }
    holeBytes = 0;
    openBlock = NO_BLOCK;
  }

  final long markedBytes() {
    long bytes = 0;
    for (int block = collected.nextSetBit(0); block >= 0; block = collected.nextSetBit(block + 1)) {
      bytes += markedBytes(block);
    }
    return bytes;
  }

  /** Frees the collected blocks that have no marks. */
  final void freeEmptyBlocks() {
    for (int block = collected.nextSetBit(0); block >= 0; block = collected.nextSetBit(block + 1)) {
      classify(block);
    }
    memory.retainBlocks(occupied);
  }

  private void classify(int block) {
    long end = address(block + 1);
    if (marks.nextSet(address(block), end) < end) {
      occupied.set(block);
      return;
    }
    occupied.clear(block);
    collected.clear(block);
    if (verify) {
      poisonHoles(block);
    }
  }

  /** Ends a cycle, by finding the holes in the blocks that it left survivors in. */
  final void sweep(Cycle cycle) {
    for (int block = collected.nextSetBit(0); block >= 0; block = collected.nextSetBit(block + 1)) {
      sweep(block, cycle);
    }
    collected.clear();
    Arrays.fill(recycleCursors, 0);
  }

  private void sweep(int block, Cycle cycle) {
    int free = block == openBlock ? 0 : freeBytes(block, cycle);
    if (free != holeBytes(block)) {
      holeBytes += free - holeBytes(block);
      Memory.putInt(freeEntry(block), free);
      recyclable[kindOf(block)].set(block, free > 0);
    }
    if (verify) {
      poisonHoles(block);
    }
  }

  private void poisonHoles(int block) {
    long blockEnd = address(block + 1);
    for (long end = address(block); end < blockEnd; ) {
      long hole = marks.nextClear(end, blockEnd);
      end = marks.nextSet(hole, blockEnd);
      Memory.fill(hole, end - hole, ObjectLayout.POISON);
    }
  }

  private long freeEntry(int block) {
    return freeTable + (long) block * Integer.BYTES;
  }
}
