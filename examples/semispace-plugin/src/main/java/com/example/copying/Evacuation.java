package com.example.copying;

import static dev.gleaner.api.ObjectLayout.COLLECTOR_BYTE_OFFSET;
import static dev.gleaner.api.ObjectLayout.SLOT_BYTES;

import dev.gleaner.api.Binding;
import dev.gleaner.api.Memory;
import dev.gleaner.api.RootKind;
import dev.gleaner.api.TypeTable;
import dev.gleaner.api.WeakTracer;
import dev.gleaner.toolkit.BumpCollector;
import dev.gleaner.toolkit.Region;
import java.util.function.LongConsumer;

/** Cheney's algorithm: moves the survivors of one region to the top of another. */
final class Evacuation implements WeakTracer {
  /** In the collector's byte of an original, whose first int is then the reference to the copy. */
  private static final byte FORWARDED = 1;

  /** In the collector's byte of a copy. A new object's is zero. */
  static final byte SURVIVOR = 2;

  private final BumpCollector heap;
  private final Binding binding;
  private final TypeTable types;
  private final Region from;
  private final Region to;
  private final boolean full;
  private final boolean emergency;
  private final long firstCopy;
  private final LongConsumer updateSlot = this::update;

  Evacuation(
      BumpCollector heap,
      Binding binding,
      Region from,
      Region to,
      boolean full,
      boolean emergency) {
    this.heap = heap;
    this.binding = binding;
    this.from = from;
    this.to = to;
    this.full = full;
    this.emergency = emergency;
    types = binding.types();
    firstCopy = to.top();
  }

  /** Empties the region, and returns how many bytes survived. */
  long run() {
    binding.scanRoots(RootKind.MOVABLE, this::updateRoots);
    long unscanned = firstCopy;
    do {
      for (; unscanned < to.top(); unscanned += types.sizeAt(unscanned)) {
        scan(unscanned);
      }
    } while (binding.decideWeak(this));
    binding.forwardWeak(this::forward);
    from.clear();
    return to.top() - firstCopy;
  }

  private void updateRoots(long first, int count) {
    for (long i = 0; i < count; i++) {
      update(first + i * SLOT_BYTES);
    }
  }

  void scan(long object) {
    types.forEachSlot(object, updateSlot);
  }

  private void update(long slot) {
    int ref = Memory.getInt(slot);
    if (ref > 0) {
      Memory.putInt(slot, forward(ref));
    }
  }

  /** Returns an object's new reference, and copies it if this is the first time. */
  private int forward(int ref) {
    long object = heap.address(ref);
    if (!from.contains(object)) {
      return ref;
    }
    if (!isForwarded(object)) {
      long bytes = types.sizeAt(object);
      long copy = to.take(bytes);
      Memory.copy(object, copy, bytes);
      Memory.putByte(copy + COLLECTOR_BYTE_OFFSET, SURVIVOR);
      Memory.putByte(object + COLLECTOR_BYTE_OFFSET, FORWARDED);
      Memory.putInt(object, heap.reference(copy));
    }
    return Memory.getInt(object);
  }

  private static boolean isForwarded(long object) {
    return Memory.getByte(object + COLLECTOR_BYTE_OFFSET) == FORWARDED;
  }

  @Override
  public boolean isLive(int ref) {
    return !from.contains(heap.address(ref)) || isForwarded(heap.address(ref));
  }

  @Override
  public void keepAlive(int ref) {
    forward(ref);
  }

  @Override
  public boolean isFull() {
    return full;
  }

  @Override
  public boolean clearsSoftReferences() {
    return emergency;
  }
}
