package dev.gleaner.binding;

import static dev.gleaner.api.ObjectLayout.SLOT_BYTES;

import dev.gleaner.api.Memory;
import dev.gleaner.api.ObjectLayout;
import dev.gleaner.api.RootVisitor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Roots at fixed addresses, made and released in any order. Only running mutators may use it. */
public final class RootTable {
  private static final int CHUNK_SLOTS = 4096;

  private final List<Long> chunks = new ArrayList<>();
  private int usedInLastChunk = CHUNK_SLOTS;
  private long[] released = new long[16];
  private int releasedCount;

  RootTable() {}

  /** Returns the address of a new root that holds {@code ref}. Stores to it need no barrier. */
  public synchronized long add(int ref) {
    long slot;
    if (releasedCount > 0) {
      slot = released[--releasedCount];
    } else {
      if (usedInLastChunk == CHUNK_SLOTS) {
        chunks.add(Memory.allocateZeroed((long) CHUNK_SLOTS * SLOT_BYTES));
        usedInLastChunk = 0;
      }
      slot = chunks.getLast() + (long) usedInLastChunk++ * SLOT_BYTES;
    }
    Memory.putInt(slot, ref);
    return slot;
  }

  /** Gives up a slot that {@link #add} returned. */
  public synchronized void release(long slot) {
    Memory.putInt(slot, ObjectLayout.NULL);
    if (releasedCount == released.length) {
      released = Arrays.copyOf(released, 2 * releasedCount);
    }
    released[releasedCount++] = slot;
  }

  synchronized void scan(RootVisitor visitor) {
    for (int i = 0; i < chunks.size(); i++) {
      visitor.visit(chunks.get(i), i == chunks.size() - 1 ? usedInLastChunk : CHUNK_SLOTS);
    }
  }

  synchronized void close() {
    for (long chunk : chunks) {
      Memory.free(chunk);
    }
    chunks.clear();
  }
}
