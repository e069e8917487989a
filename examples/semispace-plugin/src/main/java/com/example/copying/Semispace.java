package com.example.copying;

import dev.gleaner.api.Binding;
import dev.gleaner.api.CollectorConfig;
import dev.gleaner.toolkit.BumpCollector;
import dev.gleaner.toolkit.Cycle;
import dev.gleaner.toolkit.Region;

/** Allocates in one half of the heap, and copies the survivors into the other. */
class Semispace extends BumpCollector {
  private static final long MIN_ROOM_BYTES = 16 << 20;

  Region active = region(0);
  Region idle = region(1);

  /** How much may be in use before a collection. */
  long budget;

  private final long minBudget;
  private volatile long movedBytes;

  Semispace(CollectorConfig config, Binding binding) {
    super(config, binding, 2);
    minBudget = Math.min(config.minBytes() / 2, active.capacity());
    resize(0);
  }

  @Override
  protected long claim(long bytes) {
    return active.usedBytes() + bytes <= budget ? active.take(bytes) : 0;
  }

  @Override
  protected boolean collect(Cycle cycle, long requestBytes) {
    finish(new Evacuation(this, binding, active, idle, true, cycle.emergency()));
    Region emptied = active;
    active = idle;
    idle = emptied;
    resize(requestBytes);
    return true;
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // Pauses never overlap.
  final void finish(Evacuation evacuation) {
    movedBytes += evacuation.run();
  }

  private void resize(long requestBytes) {
    long wanted = 3 * active.usedBytes() + requestBytes + MIN_ROOM_BYTES;
    budget = Math.clamp(wanted, minBudget, active.capacity());
  }

  @Override
  protected long movedBytes() {
    return movedBytes;
  }
}
