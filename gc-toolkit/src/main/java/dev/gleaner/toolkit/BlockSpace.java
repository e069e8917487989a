package dev.gleaner.toolkit;

import dev.gleaner.api.CollectorConfig;
import dev.gleaner.api.Memory;
import dev.gleaner.api.ObjectLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Small objects, in aligned blocks of one size. A block is known by its index.
 *
 * <p>Tracers {@linkplain Tracer#tally tally} the survivors of each block, and a sweep frees all
 * blocks without any at once. It looks only at blocks that gained survivors, so its cost follows
 * theirs. A subclass that can reuse the holes between survivors overrides {@link #freeBytes}, and
 * its mutators find them, lazily, in the blocks that {@link #nextRecyclable} hands out.
 */
public class BlockSpace {
  public static final int NO_BLOCK = -1;

  final HeapMemory memory;
  final boolean verify;
  int epoch = Header.FIRST_EPOCH;

  /** The block that the next minor collection goes on copying into. It is not recycled. */
  int openBlock = NO_BLOCK;

  private final long start;
  private final int shift;
  private final long liveTable;
  private final long freeTable;
  private final long tallyTables;
  private final List<Tally> tallies = new ArrayList<>();
  private final BitSet occupied = new BitSet();
  private final BitSet[] recyclable;
  private final int[] recycleCursors;
  private int occupiedCount;
  private long holeBytes;
  private long copyLimit = Long.MAX_VALUE;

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
    liveTable = memory.newTable(Integer.BYTES);
    freeTable = memory.newTable(Integer.BYTES);
    tallyTables = memory.newTable(Integer.BYTES * config.threads());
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

  /** Gives a mutator an empty block, not zeroed; or {@link #NO_BLOCK} if it must collect. */
  public final int acquire() {
    return acquire(memory.allocationLimit);
  }

  final int acquireForCopies() {
    return acquire(copyLimit);
  }

  private int acquire(long limit) {
    HeapMemory.Run run = memory.acquire(memory.blocks, 1, limit);
    return run == null ? NO_BLOCK : run.first();
  }

  /** Stops evacuation where {@link #usedBytes} would pass this. The hard limit always does. */
  public final void limitCopies(long usedBytes) {
    copyLimit = usedBytes;
  }

  /** Hands out each block with holes once between collections, then {@link #NO_BLOCK}. */
  public final synchronized int nextRecyclable(int kind) {
    int block = recyclable[kind].nextSetBit(recycleCursors[kind]);
    recycleCursors[kind] = block == NO_BLOCK ? Integer.MAX_VALUE : block + 1;
    return block;
  }

  /** Returns the first block from this one on that had survivors, or {@link #NO_BLOCK}. */
  public final int nextOccupied(int block) {
    return occupied.nextSetBit(block);
  }

  /** Returns a block above every occupied one. */
  public final int occupiedEnd() {
    return occupied.length();
  }

  /**
   * Returns what was tallied in an occupied block from the last full collection up to the last
   * sweep. Racing tracers may count an object twice, so it can be too high.
   */
  public final int live(int block) {
    return Memory.getInt(entry(liveTable, block));
  }

  /** Returns the blocks in which the cycle under way has found survivors so far. */
  public final BitSet markedBlocks() {
    BitSet marked = new BitSet();
    for (Tally tally : tallies) {
      for (int i = 0; i < tally.blocks.size(); i++) {
        marked.set((int) tally.blocks.get(i));
      }
    }
    return marked;
  }

  /**
   * Tells whether the cell at this address is marked, between collections. A dead one may seem so,
   * if it lay unswept through many full collections.
   */
  public final boolean isMarked(long object) {
    return (Header.bitsAt(object) & Header.EPOCH_MASK) == epoch;
  }

  /** Called before a cycle marks anything. */
  protected void prepare(Cycle cycle) {}

  /** Returns how much of a block is worth recycling. A sweep asks when it gained survivors. */
  protected int freeBytes(int block, Cycle cycle) {
    return 0;
  }

  /** Returns which requests an occupied block can serve, such as its size class. */
  protected int kindOf(int block) {
    return 0;
  }

  /** Fills an occupied block's holes with poison. A sweep asks, when the heap is verified. */
  protected void poisonHoles(int block) {}

  protected static void poison(long start, long end) {
    Memory.fill(start, end - start, ObjectLayout.POISON);
  }

  final Tally newTally() {
    long table = tallyTables + (long) tallies.size() * memory.maxBlocks() * Integer.BYTES;
    Tally tally = new Tally(table, start, shift);
    tallies.add(tally);
    return tally;
  }

  /** Frees the blocks without survivors, and returns the sum of the cycle's tallies. */
  final long sweep(Cycle cycle) {
    BitSet changed = verify ? changedBlocks(cycle) : null;
    if (cycle.full()) {
      forgetSurvivors();
    }
    long survived = 0;
    for (Tally tally : tallies) {
      while (tally.blocks.size() > 0) {
        int block = (int) tally.blocks.pop();
        survived += addSurvivors(block, tally.take(block), cycle);
      }
    }
    if (changed != null) {
      poisonFreed(changed);
    }
    Arrays.fill(recycleCursors, 0);
    memory.retainBlocks(occupied, occupiedCount);
    return survived;
  }

  private void forgetSurvivors() {
    long tableBytes = (long) occupied.length() * Integer.BYTES;
    Memory.fill(liveTable, tableBytes, (byte) 0);
    Memory.fill(freeTable, tableBytes, (byte) 0);
    occupied.clear();
    for (BitSet blocks : recyclable) {
      blocks.clear();
    }
    occupiedCount = 0;
    holeBytes = 0;
  }

  private int addSurvivors(int block, int amount, Cycle cycle) {
    int live = live(block);
    if (live == 0) {
      occupied.set(block);
      occupiedCount++;
    }
    Memory.putInt(entry(liveTable, block), live + amount);
    int wasFree = Memory.getInt(entry(freeTable, block));
    int free = block == openBlock ? 0 : freeBytes(block, cycle);
    if (free != wasFree) {
      Memory.putInt(entry(freeTable, block), free);
      holeBytes += free - wasFree;
      recyclable[kindOf(block)].set(block, free > 0);
    }
    return amount;
  }

  /** Returns the blocks in which this cycle may free something. */
  private BitSet changedBlocks(Cycle cycle) {
    BitSet changed = (BitSet) memory.blocks.used.clone();
    if (!cycle.full()) {
      changed.andNot(occupied);
      for (int kind = 0; kind < recyclable.length; kind++) {
        if (recycleCursors[kind] > 0) {
          changed.or(recyclable[kind].get(0, recycleCursors[kind]));
        }
      }
    }
    return changed;
  }

  private void poisonFreed(BitSet changed) {
    for (int block = changed.nextSetBit(0); block >= 0; block = changed.nextSetBit(block + 1)) {
      if (occupied.get(block)) {
        poisonHoles(block);
      } else {
        poison(address(block), address(block + 1));
      }
    }
  }

  private static long entry(long table, int block) {
    return table + (long) block * Integer.BYTES;
  }
}
