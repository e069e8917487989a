package com.example.copying;

import static dev.gleaner.api.ObjectLayout.COLLECTOR_BYTE_OFFSET;

import dev.gleaner.api.Binding;
import dev.gleaner.api.CollectorConfig;
import dev.gleaner.api.Memory;
import dev.gleaner.api.WriteBarrier;
import dev.gleaner.toolkit.Cycle;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** Keeps old objects in the active half, and allocates new ones in the idle half. */
final class GenCopy extends Semispace {
  /** In the collector's byte of an old object that is in the remembered set. */
  private static final byte LOGGED = 4;

  /** The old objects that were written to since the last collection. */
  private final List<Integer> remembered = new ArrayList<>();

  private final AtomicLong objectsRemembered = new AtomicLong();

  GenCopy(CollectorConfig config, Binding binding) {
    super(config, binding);
  }

  @Override
  protected long claim(long bytes) {
    return active.usedBytes() + idle.usedBytes() + bytes <= budget ? idle.take(bytes) : 0;
  }

  @Override
  public WriteBarrier writeBarrier() {
    return new WriteBarrier.HeaderLogBit(Evacuation.SURVIVOR, WriteBarrier.Order.AFTER);
  }

  @Override
  protected void remember(int object) {
    long state = address(object) + COLLECTOR_BYTE_OFFSET;
    if (Memory.getByte(state) == Evacuation.SURVIVOR) {
      Memory.putByte(state, LOGGED);
      remembered.add(object);
    }
  }

  @Override
  protected boolean collect(Cycle cycle, long requestBytes) {
    collectNursery();
    if (cycle.full() || active.usedBytes() > budget / 4 * 3) {
      return super.collect(cycle, requestBytes);
    }
    return false;
  }

  private void collectNursery() {
    Evacuation minor = new Evacuation(this, binding, idle, active, false, false);
    for (int object : remembered) {
      Memory.putByte(address(object) + COLLECTOR_BYTE_OFFSET, Evacuation.SURVIVOR);
      minor.scan(address(object));
    }
    objectsRemembered.addAndGet(remembered.size());
    remembered.clear();
    finish(minor);
  }

  @Override
  protected Map<String, Long> counters() {
    return Map.of("objectsRemembered", objectsRemembered.get());
  }
}
