package dev.gleaner.toolkit;

import static dev.gleaner.api.ObjectLayout.SLOT_BYTES;

import dev.gleaner.api.Binding;
import dev.gleaner.api.CollectorStatistics;
import dev.gleaner.api.Memory;
import dev.gleaner.api.ObjectLayout;
import dev.gleaner.api.RootKind;
import dev.gleaner.api.RootVisitor;
import dev.gleaner.api.WeakTracer;
import java.util.Map;

/** Marks the survivors of a cycle: from pins, then other roots, then weak references. */
final class Trace implements RootVisitor, WeakTracer {
  final Revisits revisits;

  private final TracingCollector collector;
  private final Binding binding;
  private final BlockSpace space;
  private final TraceTeam team;
  private final Tracer leader;
  private final PinnedClosure closure;
  private final PinnedRoots pinnedRoots = new PinnedRoots();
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
    revisits = new Revisits(collector);
  }

  /** Starts a cycle, by marking what may not move. */
  void markPinned(Cycle cycle) {
    full = cycle.full();
    emergency = cycle.emergency();
    if (!collector.moves()) {
      binding.scanRoots(RootKind.TRANSITIVELY_PINNED, this);
      binding.scanRoots(RootKind.PINNED, this);
      return;
    }
    if (full) {
      binding.scanRoots(RootKind.TRANSITIVELY_PINNED, this);
      long marked = markedObjects();
      team.drain();
      pinnedBytes += markedObjects() > marked ? space.markedBytes() : 0;
    } else {
      binding.scanRoots(RootKind.TRANSITIVELY_PINNED, closure);
      pinnedBytes += closure.finish();
    }
    binding.scanRoots(RootKind.PINNED, pinnedRoots);
  }

  void markRest() {
    revisits.items.clear();
    while (pinnedRoots.unscanned.size() > 0) {
      revisits.addSmall((int) pinnedRoots.unscanned.pop());
    }
    rememberedEntries += collector.mutators.flushRemembered(full, revisits);
    for (int i = 0; i < revisits.items.size(); i++) {
      leader.push(revisits.items.get(i));
    }
    binding.scanRoots(RootKind.MOVABLE, this);
    do {
      team.drain();
    } while (binding.decideWeak(this));
  }

  /** Marks pinned objects, but not yet what they refer to, which may move. */
  private final class PinnedRoots implements RootVisitor {
    final LongList unscanned = new LongList();

    @Override
    public void visit(long first, int count) {
      for (int i = 0; i < count; i++) {
        int ref = Memory.getInt(first + (long) i * SLOT_BYTES);
        if (ref > 0) {
          pin(ref, ObjectLayout.address(leader.base, ref));
        }
      }
    }

    private void pin(int ref, long object) {
      if ((Header.bitsAt(object) & Header.LARGE) != 0) {
        leader.push(ref);
      } else if (!space.isMarked(object) && leader.mark(object, ObjectLayout.typeAt(object))) {
        pinnedBytes += leader.types.sizeAt(object);
        unscanned.add(ref);
      }
    }
  }

  @Override
  public void visit(long first, int count) {
    leader.pushRoots(first, count);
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
    return space.isMarked(object) || Header.bitsAt(object) == (Header.LARGE | Header.SURVIVOR);
  }

  @Override
  public void keepAlive(int ref) {
    long object = ObjectLayout.address(leader.base, ref);
    int type = ObjectLayout.typeAt(object);
    // The binding may ask about the object again before anything is traced.
    if (leader.mark(object, type)) {
      leader.scan(object, type);
      leader.spillIfFull();
    }
  }

  private long markedObjects() {
    long objects = 0;
    for (Tracer tracer : team.tracers) {
      objects += tracer.markedObjects;
    }
    return objects;
  }

  void addCounters(Map<String, Long> counters) {
    long arraySlots = 0;
    for (Tracer tracer : team.tracers) {
      arraySlots += tracer.arraySlotsScanned;
    }
    counters.put("objectsTraced", markedObjects());
    if (collector.moves()) {
      counters.put(CollectorStatistics.BYTES_PINNED, pinnedBytes);
    }
    counters.put("arraySlotsScanned", arraySlots);
    counters.put("arraySlotsScannedByWorkers", arraySlots - leader.arraySlotsScanned);
    counters.put("rememberedEntries", rememberedEntries);
    counters.put("parallelPhases", team.parallelPhases);
    counters.put("peakQueuedItems", (long) collector.pool.peakQueuedItems());
  }
}
