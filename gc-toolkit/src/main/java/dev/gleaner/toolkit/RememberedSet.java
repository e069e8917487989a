package dev.gleaner.toolkit;

import static dev.gleaner.api.ObjectLayout.SLOT_BYTES;

import dev.gleaner.api.Memory;
import dev.gleaner.api.ObjectLayout;
import dev.gleaner.api.TypeTable;
import dev.gleaner.api.WriteBarrier;

/**
 * The old objects that one mutator wrote to since the last collection.
 *
 * <p>A small object is remembered whole, and takes the barrier's slow path once. A large one takes
 * it every time, and is remembered by cards: card 0 is its fixed part, and each further card a
 * stretch of its tail. The byte at {@code object - 1 - card} tells whether a card is remembered.
 * Racing mutators may both remember the same thing, which does no harm.
 */
final class RememberedSet {
  static final WriteBarrier BARRIER =
      new WriteBarrier.HeaderLogBit(Header.UNLOGGED, WriteBarrier.Order.AFTER);

  private static final int CARD_SLOTS = 64;
  private static final int CARD_BYTES = CARD_SLOTS * SLOT_BYTES;

  private final long base;
  private final TypeTable types;
  private final LongList objects = new LongList();

  /** The card in the high half, and the reference in the low. */
  private final LongList cards = new LongList();

  RememberedSet(long base, TypeTable types) {
    this.base = base;
    this.types = types;
  }

  /** Returns the room that a large object needs in front of it. */
  static long cardTableBytes(long objectBytes) {
    return (objectBytes / CARD_BYTES + 1 + ObjectLayout.ALIGNMENT) & -ObjectLayout.ALIGNMENT;
  }

  void recordStore(int ref, long slot, int value) {
    long object = ObjectLayout.address(base, ref);
    if (!logIfSmall(ref, object) && isYoung(value)) {
      logCard(ref, object, cardOf(object, slot));
    }
  }

  void recordCopy(int ref, long firstSlot, int count) {
    long object = ObjectLayout.address(base, ref);
    if (!logIfSmall(ref, object)) {
      int last = cardOf(object, firstSlot + (count - 1L) * SLOT_BYTES);
      for (int card = cardOf(object, firstSlot); card <= last; card++) {
        logCard(ref, object, card);
      }
    }
  }

  private boolean logIfSmall(int ref, long object) {
    int bits = Header.bitsAt(object);
    if ((bits & Header.LARGE) != 0) {
      return false;
    }
    Header.setBitsAt(object, bits & ~Header.UNLOGGED);
    objects.add(ref);
    return true;
  }

  private boolean isYoung(int value) {
    return value > 0 && (Header.bitsAt(ObjectLayout.address(base, value)) & Header.OLD) == 0;
  }

  private int cardOf(long object, long slot) {
    long offset = slot - object - types.fixedBytes(ObjectLayout.typeAt(object));
    return offset < 0 ? 0 : (int) (offset / CARD_BYTES) + 1;
  }

  private void logCard(int ref, long object, int card) {
    if (Memory.getByte(object - 1 - card) == 0) {
      Memory.putByte(object - 1 - card, (byte) 1);
      cards.add((long) card << Integer.SIZE | ref);
    }
  }

  int size() {
    return objects.size() + cards.size();
  }

  void moveTo(RememberedSet other) {
    while (objects.size() > 0) {
      other.objects.add(objects.pop());
    }
    while (cards.size() > 0) {
      other.cards.add(cards.pop());
    }
  }

  /** Hands what is remembered to a cycle, whose tracing arms the barrier again. */
  void flushTo(Revisits revisits) {
    for (int i = 0; i < objects.size(); i++) {
      revisits.addSmall((int) objects.get(i));
    }
    for (int i = 0; i < cards.size(); i++) {
      long object = ObjectLayout.address(base, (int) cards.get(i));
      int card = (int) (cards.get(i) >>> Integer.SIZE);
      if (Memory.getByte(object - 1 - card) != 0) {
        Memory.putByte(object - 1 - card, (byte) 0);
        scanCard(object, card, revisits);
      }
    }
    cards.clear();
    objects.clear();
  }

  private void scanCard(long object, int card, SlotScanner scanner) {
    int type = ObjectLayout.typeAt(object);
    if (card == 0) {
      scanner.scanFixedPart(object, type);
      return;
    }
    int first = (card - 1) * CARD_SLOTS;
    int count = Math.min(CARD_SLOTS, ObjectLayout.lengthAt(object) - first);
    scanner.scanSlots(object + types.fixedBytes(type) + (long) first * SLOT_BYTES, count);
  }

  /** Forgets everything, which is enough for a full collection. */
  void clear() {
    for (int i = 0; i < cards.size(); i++) {
      long object = ObjectLayout.address(base, (int) cards.get(i));
      Memory.putByte(object - 1 - (cards.get(i) >>> Integer.SIZE), (byte) 0);
    }
    cards.clear();
    objects.clear();
  }
}
