package dev.gleaner.toolkit;

import static dev.gleaner.api.ObjectLayout.HEADER_BYTES;
import static dev.gleaner.api.ObjectLayout.MIN_OBJECT_BYTES;

import dev.gleaner.api.Memory;
import dev.gleaner.api.ObjectLayout;

/** A tracer that can move objects into empty blocks. */
public abstract class CopyingTracer extends Tracer {
  /** Past this size, a bulk copy repays its call. */
  private static final int MAX_WORDWISE_BYTES = 64;

  long movedBytes;

  /** Under verification, each original to poison: its size, then its reference in the low half. */
  private final LongList originals = new LongList();

  private long cursor;
  private long limit;
  private boolean outOfRoom;

  protected CopyingTracer(TracingCollector collector) {
    super(collector);
  }

  /** Records where a survivor of {@link #evacuate} lies, moved or not. */
  protected void settle(long object, int bytes) {
    tally(object, bytes);
  }

  /** Tells whether this cycle's {@linkplain BlockSpace#limitCopies room for copies} is used up. */
  protected final boolean isOutOfRoom() {
    return outOfRoom;
  }

  /**
   * Copies an object or, if it is pinned or there is no room, marks it in place; then has it
   * scanned. Tracers that race for an object agree on the outcome if all of them come here.
   *
   * @return the object's reference from now on
   */
  protected final int evacuate(int ref, long object, long header, int bytes) {
    long marked = Header.withBits(header, markBits);
    long home = object;
    long replacement = marked;
    if (moving && (cursor + bytes <= limit || nextBlock())) {
      home = cursor;
      copy(object, home, marked, bytes);
      replacement = Header.forwardingTo(ObjectLayout.reference(base, home));
    }
    long witness = claim(object, header, replacement);
    if (witness != header) {
      return Header.resolve(witness, ref);
    }
    if (home != object) {
      cursor += bytes;
      movedBytes += bytes;
      if (space.verify) {
        originals.add((long) bytes << Integer.SIZE | ref);
      }
    }
    int survivor = ObjectLayout.reference(base, home);
    settle(home, bytes);
    enqueue(survivor, header);
    return survivor;
  }

  private static void copy(long from, long to, long header, int bytes) {
    if (bytes > MAX_WORDWISE_BYTES) {
      Memory.copy(from, to, bytes);
    } else {
      Memory.putLong(to + HEADER_BYTES, Memory.getLong(from + HEADER_BYTES));
      for (int offset = MIN_OBJECT_BYTES; offset != bytes; offset += Long.BYTES) {
        Memory.putLong(to + offset, Memory.getLong(from + offset));
      }
    }
    Memory.putLong(to, header);
  }

  private boolean nextBlock() {
    int block = outOfRoom ? BlockSpace.NO_BLOCK : space.acquireForCopies();
    outOfRoom = block == BlockSpace.NO_BLOCK;
    if (!outOfRoom) {
      cursor = space.address(block);
      limit = cursor + space.blockBytes();
    }
    return !outOfRoom;
  }

  /**
   * Ends a cycle.
   *
   * @param keepBlock whether the next cycle may go on filling this tracer's block, so that minor
   *     collections with few survivors do not leave a block each behind
   */
  final void endCopying(boolean keepBlock) {
    while (originals.size() > 0) {
      long original = originals.pop();
      long object = ObjectLayout.address(base, (int) original);
      BlockSpace.poison(object, object + (original >>> Integer.SIZE));
    }
    outOfRoom = false;
    // A block whose only copy lost its race has no survivor, and is about to be freed.
    if (keepBlock && cursor % space.blockBytes() != 0) {
      space.openBlock = space.blockAt(cursor);
    } else {
      dropBlock();
    }
  }

  final void dropBlock() {
    cursor = 0;
    limit = 0;
  }
}
