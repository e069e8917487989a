package dev.gleaner.toolkit;

import dev.gleaner.api.Binding;
import dev.gleaner.api.CollectorStatistics;
import dev.gleaner.api.Memory;
import dev.gleaner.api.ObjectLayout;
import dev.gleaner.api.RootKind;
import dev.gleaner.api.RootVisitor;
import dev.gleaner.api.WeakForwarder;
import dev.gleaner.api.WeakTracer;
import java.util.Map;

/** Finds the survivors of a cycle: from pins, then other roots, then weak references. */
final class Trace implements RootVisitor, WeakTracer, WeakForwarder {
  /** An emergency has little room for copies, and each tracer leaves a block half used. */
  private static final long EMERGENCY_BYTES_PER_THREAD = 16L << 20;

  private final TracingCollector collector;
  private final Binding binding;
  private final BlockSpace space;
  private final TraceTeam team;
  private final Tracer leader;
  private final PinnedClosure closure;
  private boolean full;
  private boolean emergency;
  private long pinnedBytes;
  private long rememberedEntries;

  Trace(TracingCollector collector, TraceTeam team) {
    this.collector = collector;
    this.team = team;
    binding = collector.binding;
    space = collector.space;
    leader = team.leader;
    closure = new PinnedClosure(leader);
  }

  void run(Cycle cycle) {
    full = cycle.full();
    emergency = cycle.emergency();
    int threads = collector.config.threads();
    if (emergency) {
      threads = Math.clamp(space.maxBytes() / EMERGENCY_BYTES_PER_THREAD, 1, threads);
    }
    if (full) {
      space.epoch = Header.nextEpoch(space.epoch);
      if (leader instanceof CopyingTracer copier) {
        copier.dropBlock();
      }
    }
    space.prepare(cycle);

    team.enterPhase(false);
    markPinned(threads);
    collector.planEvacuation(cycle);

    team.enterPhase(true);
    rememberedEntries += collector.mutators.flushRemembered(cycle, leader);
    binding.scanRoots(RootKind.MOVABLE, this);
    do {
      team.drain(threads);
    } while (binding.decideWeak(this));
    binding.forwardWeak(this);

    space.openBlock = BlockSpace.NO_BLOCK;
    for (Tracer tracer : team.tracers) {
      if (tracer instanceof CopyingTracer copier) {
        copier.endCopying(tracer == leader && !full);
      }
      tracer.finish();
    }
  }

  /** A marked object never moves, so marking pinned ones first is all that pinning takes. */
  private void markPinned(int threads) {
    boolean moves = leader instanceof CopyingTracer;

    if (moves && !full) {
      binding.scanRoots(RootKind.TRANSITIVELY_PINNED, closure);
      closure.reset();
    } else {
      binding.scanRoots(RootKind.TRANSITIVELY_PINNED, this);
      if (moves) {
        team.drain(threads);
      }
    }
    binding.scanRoots(RootKind.PINNED, this);
    if (moves) {
      for (Tracer tracer : team.tracers) {
        pinnedBytes += tracer.tallied();
      }
    }
  }

  @Override
  public void visit(long first, int count) {
    leader.traceSlots(first, count);
  }

  @Override
  public boolean isFull() {
    return full;
  }

  @Override
  public boolean clearsSoftReferences() {
    return emergency;
  }

  @Override
  public boolean isLive(int ref) {
    long object = ObjectLayout.address(leader.base, ref);
    return space.isMarked(object) || (Header.bitsAt(object) & Header.FORWARDED) != 0;
  }

  @Override
  public void keepAlive(int ref) {
    leader.keepAlive(ref);
  }

  @Override
  public int forward(int ref) {
    return Header.resolve(Memory.getLong(ObjectLayout.address(leader.base, ref)), ref);
  }

  @Override
  public boolean isTenured(int ref) {
    return true;
  }

  private long markedObjects() {
    long objects = 0;
    for (Tracer tracer : team.tracers) {
      objects += tracer.markedObjects;
    }
    return objects;
  }

  long movedBytes() {
    long bytes = 0;
    for (Tracer tracer : team.tracers) {
      bytes += tracer instanceof CopyingTracer copier ? copier.movedBytes : 0;
    }
    return bytes;
  }

  void addCounters(Map<String, Long> counters) {
    long arraySlots = 0;
    for (Tracer tracer : team.tracers) {
      arraySlots += tracer.arraySlotsScanned;
    }
    counters.put("objectsTraced", markedObjects());
    if (leader instanceof CopyingTracer) {
      counters.put(CollectorStatistics.BYTES_PINNED, pinnedBytes);
    }
    counters.put("arraySlotsScanned", arraySlots);
    counters.put("arraySlotsScannedByWorkers", arraySlots - leader.arraySlotsScanned);
    counters.put("rememberedEntries", rememberedEntries);
    counters.put("parallelPhases", team.parallelPhases);
    counters.put("peakQueuedItems", (long) collector.pool.peakQueuedItems());
  }
}
