package dev.gleaner.toolkit;

import static dev.gleaner.api.ObjectLayout.SLOT_BYTES;

import dev.gleaner.api.ObjectLayout;

/**
 * What a cycle scans although it cannot move: remembered, pinned and large objects. Each is listed
 * once, since forwarding a slot twice would corrupt it.
 */
final class Revisits extends SlotScanner {
  private static final int MAX_STRETCH_SLOTS = 256;

  /** References to small objects, and {@link Stretch}es of large ones. */
  final LongList items = new LongList();

  private final WordBitmap marks;

  Revisits(TracingCollector collector) {
    super(collector.base(), collector.types);
    marks = collector.space.marks;
  }

  /**
   * Adds a small, marked object, and clears its first mark so that a tracer will scan it. Call it
   * before tracing starts, when a clear mark means that the object is listed already.
   */
  void addSmall(int ref) {
    long object = ObjectLayout.address(base, ref);
    if (marks.get(object)) {
      marks.clear(object);
      items.add(ref);
    }
  }

  @Override
  void scanField(long slot) {
    scanSlots(slot, 1);
  }

  @Override
  void scanSlots(long first, int count) {
    for (long done = 0; done < count; done += MAX_STRETCH_SLOTS) {
      int slots = (int) Math.min(MAX_STRETCH_SLOTS, count - done);
      items.add(Stretch.of(base, first + done * SLOT_BYTES, slots));
    }
  }
}
