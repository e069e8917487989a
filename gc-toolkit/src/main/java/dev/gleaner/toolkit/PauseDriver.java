package dev.gleaner.toolkit;

import dev.gleaner.api.Binding;
import dev.gleaner.api.Cause;
import dev.gleaner.api.CollectionRequest;
import dev.gleaner.api.CollectorStatistics;
import dev.gleaner.api.ObjectLayout;
import dev.gleaner.api.WeakForwarder;
import dev.gleaner.toolkit.LargeObjectSpace.LargeObject;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** Runs pauses on the thread that needs one, escalating from minor to full to emergency cycles. */
final class PauseDriver implements AutoCloseable {

  /** After this many pauses in a row that left next to nothing free, an allocation fails. */
  private static final int MAX_STARVED_PAUSES = 3;

  private static final WeakForwarder UNMOVED =
      new WeakForwarder() {
        @Override
        public int forward(int ref) {
          return ref;
        }

        @Override
        public boolean isTenured(int ref) {
          return true;
        }
      };

  /** The figures that only pauses change. */
  private record Totals(
      long survivedBytes, long allocatedBytes, long movedBytes, Map<String, Long> counters) {}

  private final TracingCollector collector;
  private final Binding binding;
  private final BlockSpace space;
  private final HeapMemory memory;
  private final HeapSizing sizing;
  private final TraceTeam team;
  private final Trace trace;
  private volatile Totals totals;
  private boolean tracedAll;

  private int starvedPauses;
  private long emergencyCycles;

  PauseDriver(TracingCollector collector) {
    this.collector = collector;
    binding = collector.binding;
    space = collector.space;
    memory = space.memory;
    sizing = new HeapSizing(collector.config);
    team = new TraceTeam(collector);
    trace = new Trace(collector, team);
    memory.allocationLimit = sizing.allocationLimit();
    totals = takeTotals();
  }

  void collect(TracingMutator mutator, CollectionRequest request) {
    long cpuBefore = Platform.CURRENT.threadCpuNanos();
    boolean stopped;
    do {
      stopped = binding.stopTheWorld(mutator.thread);
    } while (!stopped);
    run(new Cycle(request.cause(), request.full() || isFullDue(), false, request.moveAll()), 0);
    resume(request.cause(), cpuBefore);
  }

  /** Returns the address of an object that did not fit, or zero if the heap is exhausted. */
  long collectAndAllocate(TracingMutator mutator, long bytes) {
    long cpuBefore = Platform.CURRENT.threadCpuNanos();
    while (!binding.stopTheWorld(mutator.thread)) {
      long object = mutator.tryAllocate(bytes);
      if (object != 0) {
        return object;
      }
    }
    // Allocating inside the pause keeps other mutators from taking the room first.
    long object = escalate(mutator, bytes);
    resume(Cause.ALLOCATION, cpuBefore);
    return object;
  }

  private long escalate(TracingMutator mutator, long bytes) {
    long object = isFullDue() ? 0 : attempt(mutator, bytes, false, false);
    if (object == 0) {
      object = attempt(mutator, bytes, true, false);
    }
    if (object == 0) {
      emergencyCycles++;
      object = attempt(mutator, bytes, true, true);
    }
    if (object == 0 && sizing.isStarved() && ++starvedPauses < MAX_STARVED_PAUSES) {
      return mutator.tryAllocate(bytes);
    }
    starvedPauses = 0;
    return object;
  }

  private long attempt(TracingMutator mutator, long bytes, boolean full, boolean emergency) {
    run(new Cycle(Cause.ALLOCATION, full, emergency, false), bytes);
    return sizing.isStarved() ? 0 : mutator.tryAllocate(bytes);
  }

  private boolean isFullDue() {
    return !collector.generational || sizing.isFullDue();
  }

  private void run(Cycle cycle, long requestBytes) {
    collector.mutators.retireBuffers();
    long allocated = collector.mutators.allocatedBytes() - totals.allocatedBytes();
    sizing.review(cycle, allocated);
    space.beginCycle(cycle);
    if (cycle.full()) {
      collector.largeObjects.unmark();
    }
    Evacuator evacuator = collector.evacuator;
    trace.markPinned(cycle);
    if (evacuator != null) {
      evacuator.holdMarked();
    }
    trace.markRest();

    space.freeEmptyBlocks();
    List<LargeObject> large = collector.largeObjects.sweep();
    if (evacuator == null || !evacuate(evacuator, cycle, large)) {
      binding.forwardWeak(UNMOVED);
    }
    space.sweep(cycle);

    sizing.update(cycle, memory.usedBytes(), space.holeBytes(), memory.tableBytes(), requestBytes);
    memory.allocationLimit = sizing.allocationLimit();
    if (cycle.full()) {
      memory.trimTo(sizing.commitLimit());
      tracedAll = true;
    }
    totals = takeTotals();
  }

  /** Tells whether the policy found anything worth moving. */
  private boolean evacuate(Evacuator evacuator, Cycle cycle, List<LargeObject> largeSurvivors) {
    BitSet sources = evacuator.choose(cycle, sizing.holeYield());
    if (sources.isEmpty()) {
      return false;
    }
    for (LargeObject object : largeSurvivors) {
      trace.revisits.scan(object.address(), ObjectLayout.typeAt(object.address()));
    }
    evacuator.evacuate(cycle, sources, trace.revisits.items, team);
    return true;
  }

  private void resume(Cause cause, long cpuBefore) {
    boolean full = tracedAll;
    tracedAll = false;
    binding.resumeTheWorld(cause, full);
    collector.cpuNanos.addAndGet(Platform.CURRENT.threadCpuNanos() - cpuBefore);
  }

  private Totals takeTotals() {
    Map<String, Long> counters = new LinkedHashMap<>();
    trace.addCounters(counters);
    counters.put("emergencyCycles", emergencyCycles);
    collector.addCounters(counters);
    return new Totals(
        memory.blocks.usedBytes() - space.holeBytes() + memory.largePages.usedBytes(),
        collector.mutators.allocatedBytes(),
        collector.evacuator == null ? 0 : collector.evacuator.movedBytes.get(),
        Collections.unmodifiableMap(counters));
  }

  CollectorStatistics statistics() {
    Totals last = totals;
    long allocated = Math.max(last.allocatedBytes(), collector.mutators.allocatedBytes());
    long committed = memory.committedBytes();
    return new CollectorStatistics(
        allocated,
        Math.min(committed, last.survivedBytes() + allocated - last.allocatedBytes()),
        committed,
        memory.peakCommittedBytes(),
        OptionalLong.of(last.movedBytes()),
        OptionalLong.of(collector.cpuNanos.get()),
        last.counters());
  }

  @Override
  public void close() {
    team.close();
  }
}
