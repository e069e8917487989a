package dev.gleaner.toolkit;

import static dev.gleaner.toolkit.WordBitmap.CHUNK_SHIFT;

import dev.gleaner.api.Memory;
import dev.gleaner.api.ObjectLayout;
import dev.gleaner.api.WeakForwarder;

/**
 * Where survivors go, as in Kermany and Petrank's Compressor. The movable words of a chunk stay in
 * order, so an object's new place is that of its chunk plus the number of such words before it.
 * Nothing is written into objects, and no two threads ever compete for one.
 */
final class Forwarding implements WeakForwarder {
  /** The words of the survivors that may move. It is valid in the blocks that a cycle covers. */
  final WordBitmap movable;

  private final long base;

  /** For each chunk, the new reference of its first movable word; or zero if nothing leaves it. */
  private final long destinations;

  Forwarding(HeapMemory memory) {
    base = memory.range.base;
    movable = new WordBitmap(memory);
    destinations = memory.newChunkTable(Integer.BYTES);
  }

  private long entry(long address) {
    return destinations + (address >>> CHUNK_SHIFT) * Integer.BYTES;
  }

  private static int wordsBefore(long address, long chunk) {
    return Long.bitCount(chunk & ~(-1L << WordBitmap.bit(address)));
  }

  /** Sends the movable words of a chunk, from the one at {@code from} on, to an address. */
  void send(long from, long to) {
    int first = ObjectLayout.reference(base, to) - wordsBefore(from, movable.chunk(from));
    Memory.putInt(entry(from), first);
  }

  /** Makes the objects that start in these chunks stay. */
  void clear(long start, long end) {
    Memory.fill(entry(start), entry(end) - entry(start), (byte) 0);
  }

  @Override
  public int forward(int ref) {
    long object = ObjectLayout.address(base, ref);
    int first = Memory.getInt(entry(object));
    return first != 0 && movable.get(object)
        ? first + wordsBefore(object, movable.chunk(object))
        : ref;
  }

  @Override
  public boolean isTenured(int ref) {
    return true;
  }
}
