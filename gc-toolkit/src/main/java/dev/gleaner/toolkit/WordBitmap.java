package dev.gleaner.toolkit;

import static dev.gleaner.api.ObjectLayout.ALIGNMENT;
import static dev.gleaner.api.ObjectLayout.REFERENCE_SHIFT;

import dev.gleaner.api.Memory;

/**
 * A bit for each 8-byte word of a heap, found by the word's address. The 64 words that share a long
 * are a <em>chunk</em>.
 */
class WordBitmap {
  static final int CHUNK_SHIFT = 9;
  static final int CHUNK_BYTES = 1 << CHUNK_SHIFT;

  /** Where the bits of address zero would be. */
  private final long origin;

  WordBitmap(HeapMemory memory) {
    origin = memory.newChunkTable(Long.BYTES);
  }

  private long entry(long address) {
    return origin + (address >>> CHUNK_SHIFT) * Long.BYTES;
  }

  static int bit(long address) {
    return (int) (address >>> REFERENCE_SHIFT) & (Long.SIZE - 1);
  }

  /** Returns the bits of the chunk that holds an address. */
  long chunk(long address) {
    return load(entry(address));
  }

  void setChunk(long address, long bits) {
    store(entry(address), bits);
  }

  boolean get(long address) {
    return (chunk(address) >>> bit(address) & 1) != 0;
  }

  void clear(long address) {
    setChunk(address, chunk(address) & ~(1L << bit(address)));
  }

  /**
   * Sets the bits of a range that is not empty, and tells whether the first was clear. If it was
   * not, another caller sees to the rest.
   *
   * @param shared whether other threads are setting bits too
   */
  boolean set(long address, int bytes, boolean shared) {
    long entry = entry(address);
    int first = bit(address);
    int end = first + bytes / ALIGNMENT;
    long bits = below(end) & (-1L << first);
    if (((shared ? orShared(entry, load(entry), bits) : or(entry, bits)) >>> first & 1) != 0) {
      return false;
    }
    while (end > Long.SIZE) {
      entry += Long.BYTES;
      end -= Long.SIZE;
      if (shared) {
        // A guess that is often wrong, so that the JIT compiles the retry before a race needs it.
        orShared(entry, 0, below(end));
      } else {
        or(entry, below(end));
      }
    }
    return true;
  }

  private static long below(int end) {
    return -1L >>> -Math.min(end, Long.SIZE);
  }

  private long or(long entry, long bits) {
    long before = load(entry);
    store(entry, before | bits);
    return before;
  }

  private long orShared(long entry, long guess, long bits) {
    for (long found; (found = compareAndExchange(entry, guess, guess | bits)) != guess; ) {
      guess = found;
    }
    return guess;
  }

  // A model checker cannot see raw memory, so its test overrides these three.

  long load(long entry) {
    return Memory.getLong(entry);
  }

  void store(long entry, long bits) {
    Memory.putLong(entry, bits);
  }

  long compareAndExchange(long entry, long expected, long bits) {
    return Memory.compareAndExchangeLong(entry, expected, bits);
  }

  /**
   * Returns the first word from {@code from} on whose bit is set, or the chunk border {@code end}.
   */
  long nextSet(long from, long end) {
    return next(from, end, 0);
  }

  long nextClear(long from, long end) {
    return next(from, end, -1);
  }

  private long next(long from, long end, long flip) {
    for (; from < end; from = (from + CHUNK_BYTES) & -CHUNK_BYTES) {
      long bits = (chunk(from) ^ flip) >>> bit(from);
      if (bits != 0) {
        return from + (long) Long.numberOfTrailingZeros(bits) * ALIGNMENT;
      }
    }
    return end;
  }

  // The ranges below are whole chunks.

  /** Returns the size of the words whose bits are set. */
  int count(long start, int bytes) {
    long first = entry(start);
    int words = 0;
    for (int i = 0; i < bytes >>> CHUNK_SHIFT; i++) {
      words += Long.bitCount(Memory.getLong(first + (long) i * Long.BYTES));
    }
    return words * ALIGNMENT;
  }

  /** Flips each bit that is set in another bitmap. */
  void flip(WordBitmap other, long start, int bytes) {
    for (int offset = 0; offset < bytes; offset += CHUNK_BYTES) {
      setChunk(start + offset, chunk(start + offset) ^ other.chunk(start + offset));
    }
  }

  void clearAll(long start, long end) {
    Memory.fill(entry(start), entry(end) - entry(start), (byte) 0);
  }

  void copy(WordBitmap other, long start, long end) {
    Memory.copy(other.entry(start), entry(start), entry(end) - entry(start));
  }
}
