package dev.gleaner.toolkit;

import dev.gleaner.api.Memory;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * The memory of one heap, under its hard limit. Blocks grow up from the bottom of the address range
 * and large objects down from the top. What one side frees stays committed for it until the other
 * needs the budget or the addresses.
 */
final class HeapMemory implements AutoCloseable {
  /** Trimming costs a system call, so each gives back at least this much. */
  private static final long MIN_TRIM_BYTES = 256 << 10;

  /**
   * Consecutive pages.
   *
   * @param zero whether they are fresh from the system
   */
  record Run(long address, int first, int pages, boolean zero) {}

  final AddressSpace range;
  final PagePool blocks;
  final PagePool largePages;
  final long maxBytes;

  /** The most that mutators may have in use. Only pauses change it, once a mutator exists. */
  long allocationLimit;

  /** Pairs of a side table's address and its bytes for each block. */
  private final LongList tables = new LongList();

  private long tableBytesPerBlock;

  /** Side tables count for this many blocks, which takes in the highest that is committed. */
  private int tabledBlocks;

  private long peakCommittedBytes;

  HeapMemory(long maxBytes, int blockShift) {
    this.maxBytes = maxBytes;
    range = new AddressSpace(maxBytes);
    blocks = new PagePool(range.start, blockShift, false);
    largePages = new PagePool(range.end, Integer.numberOfTrailingZeros(Memory.pageSize()), true);
  }

  int maxBlocks() {
    return (int) (maxBytes >> blocks.shift);
  }

  /** Maps a zeroed table with an entry for each block, and counts it against the limit. */
  long newTable(int bytesPerBlock) {
    return newTable(bytesPerBlock, maxBlocks());
  }

  /**
   * Does the same with an entry for each {@linkplain WordBitmap chunk}, and returns where that of
   * address zero would be. The entries of large objects may be read, and are zero.
   */
  long newChunkTable(int bytesPerChunk) {
    int chunksPerBlock = 1 << (blocks.shift - WordBitmap.CHUNK_SHIFT);
    long table =
        newTable(bytesPerChunk * chunksPerBlock, (range.end - range.start) >> blocks.shift);
    return table - (range.start >>> WordBitmap.CHUNK_SHIFT) * bytesPerChunk;
  }

  private long newTable(int bytesPerBlock, long entries) {
    long table = range.map(entries * bytesPerBlock);
    tables.add(table);
    tables.add(bytesPerBlock);
    tableBytesPerBlock += bytesPerBlock;
    return table;
  }

  /** Has the system back the side tables of a new block now, as it does the block itself. */
  private void touchTables(int block) {
    for (int i = 0; i < tables.size(); i += 2) {
      Memory.putByte(tables.get(i) + block * tables.get(i + 1), (byte) 0);
    }
  }

  /** Takes a run, unless that would put more than {@code limit} bytes in use. */
  synchronized @Nullable Run acquire(PagePool pool, int pages, long limit) {
    int first = pool.findFree(pages);
    int tabled = pool == blocks ? Math.max(tabledBlocks, first + pages) : tabledBlocks;
    long newTableBytes = (tabled - tabledBlocks) * tableBytesPerBlock;
    PagePool other = pool == blocks ? largePages : blocks;
    if (usedBytes() + pool.bytes(pages) + newTableBytes > Math.min(limit, maxBytes)
        || !makeWay(other, pool.bytes(first + pages))) {
      return null;
    }
    while (tabledBlocks < tabled) {
      touchTables(tabledBlocks++);
    }
    int absent = pool.take(first, pages);
    if (absent > 0) {
      // The caller has yet to touch the new pages, so the limit holds in between too.
      if (committedBytes() > maxBytes) {
        other.trim(Math.max(MIN_TRIM_BYTES, committedBytes() - maxBytes));
        pool.trim(committedBytes() - maxBytes);
      }
      peakCommittedBytes = Math.max(peakCommittedBytes, committedBytes());
    }
    return new Run(pool.address(first, pages), first, pages, absent == pages);
  }

  private boolean makeWay(PagePool other, long extentBytes) {
    long left = range.end - range.start - extentBytes;
    if (other.extentBytes() > left) {
      other.trim(other.extentBytes() - left);
    }
    return other.extentBytes() <= left;
  }

  synchronized void freeLarge(Run run) {
    largePages.free(run.first(), run.pages());
  }

  synchronized void retainBlocks(BitSet occupied) {
    blocks.retain(occupied);
  }

  /** Gives idle memory back to the system until no more than {@code bytes} are committed. */
  synchronized void trimTo(long bytes) {
    largePages.trim(committedBytes() - bytes);
    blocks.trim(committedBytes() - bytes);
    int extent = (int) (blocks.extentBytes() >> blocks.shift);
    for (int i = 0; i < tables.size(); i += 2) {
      long from =
          (tables.get(i) + extent * tables.get(i + 1) + Memory.pageSize() - 1) & -Memory.pageSize();
      long to = (tables.get(i) + tabledBlocks * tables.get(i + 1)) & -Memory.pageSize();
      if (from < to) {
        Platform.CURRENT.discard(from, to - from);
      }
    }
    tabledBlocks = extent;
  }

  /** Tells whether an address is in use. The world must be stopped. */
  boolean contains(long address) {
    return address >= range.start
        && address < range.end
        && (blocks.used.get(blocks.pageAt(address))
            || largePages.used.get(largePages.pageAt(address)));
  }

  synchronized long usedBytes() {
    return blocks.usedBytes() + largePages.usedBytes() + tableBytes();
  }

  synchronized long committedBytes() {
    return blocks.committedBytes() + largePages.committedBytes() + tableBytes();
  }

  synchronized long tableBytes() {
    return tabledBlocks * tableBytesPerBlock;
  }

  synchronized long peakCommittedBytes() {
    return peakCommittedBytes;
  }

  @Override
  public void close() {
    range.close();
  }
}
