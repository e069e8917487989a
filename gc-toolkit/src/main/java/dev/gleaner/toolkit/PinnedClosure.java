package dev.gleaner.toolkit;

import static dev.gleaner.api.ObjectLayout.SLOT_BYTES;

import dev.gleaner.api.Memory;
import dev.gleaner.api.ObjectLayout;
import dev.gleaner.api.RootVisitor;
import dev.gleaner.api.TypeTable;
import java.util.function.LongConsumer;

/**
 * Marks in place all that transitively pinned roots reach, in a minor collection. The trace itself
 * stops at old objects, and young ones may hang behind those, so this walk keeps visited marks of
 * its own.
 */
final class PinnedClosure implements RootVisitor, LongConsumer {
  private static final int MAX_STACK = 1 << 16;

  private final Tracer tracer;
  private final TypeTable types;
  private final ReferenceBitmap visited = new ReferenceBitmap();
  private final ReferenceBitmap overflow = new ReferenceBitmap();
  private final LongList stack = new LongList();
  private long pinnedBytes;

  PinnedClosure(Tracer tracer) {
    this.tracer = tracer;
    types = tracer.types;
  }

  @Override
  public void visit(long first, int count) {
    for (int i = 0; i < count; i++) {
      accept(first + (long) i * SLOT_BYTES);
    }
    while (stack.size() > 0 || !overflow.isEmpty()) {
      if (stack.size() == 0) {
        overflow.pollInto(stack);
      }
      types.forEachSlot(ObjectLayout.address(tracer.base, (int) stack.pop()), this);
    }
  }

  @Override
  public void accept(long slot) {
    int ref = Memory.getInt(slot);
    if (ref > 0 && visited.add(ref)) {
      mark(ObjectLayout.address(tracer.base, ref));
      if (stack.size() < MAX_STACK) {
        stack.add(ref);
      } else {
        overflow.add(ref);
      }
    }
  }

  /** An old object is left alone: if it is remembered, the trace has yet to scan it. */
  private void mark(long object) {
    if ((Header.bitsAt(object) & Header.OLD) == 0) {
      tracer.mark(object, ObjectLayout.typeAt(object));
      long bytes = types.sizeAt(object);
      pinnedBytes += bytes <= TracingCollector.MAX_SMALL_BYTES ? bytes : 0;
    }
  }

  /** Forgets the visited marks, and returns the size of the small objects that it marked. */
  long finish() {
    visited.clear();
    long bytes = pinnedBytes;
    pinnedBytes = 0;
    return bytes;
  }
}
