package dev.gleaner.toolkit;

import dev.gleaner.api.Memory;

/**
 * One tracer's count of survivors by block. Each has its own, so that none writes shared memory.
 */
final class Tally {
  /** The blocks whose count is not zero. */
  final LongList blocks = new LongList();

  private final long table;
  private final long biasedTable;
  private final int shift;

  Tally(long table, long heapStart, int blockShift) {
    this.table = table;
    biasedTable = table - (heapStart >>> blockShift) * Integer.BYTES;
    shift = blockShift;
  }

  void add(long address, int amount) {
    long entry = biasedTable + (address >>> shift) * Integer.BYTES;
    int before = Memory.getInt(entry);
    Memory.putInt(entry, before + amount);
    if (before == 0) {
      blocks.add((entry - table) / Integer.BYTES);
    }
  }

  long total() {
    long total = 0;
    for (int i = 0; i < blocks.size(); i++) {
      total += Memory.getInt(table + blocks.get(i) * Integer.BYTES);
    }
    return total;
  }

  /** Returns a block's count, and resets it. */
  int take(int block) {
    long entry = table + (long) block * Integer.BYTES;
    int amount = Memory.getInt(entry);
    Memory.putInt(entry, 0);
    return amount;
  }
}
