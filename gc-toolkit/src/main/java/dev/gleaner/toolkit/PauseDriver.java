package dev.gleaner.toolkit;

import dev.gleaner.api.Binding;
import dev.gleaner.api.Cause;
import dev.gleaner.api.CollectionRequest;
import dev.gleaner.api.CollectorStatistics;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;

/** Runs pauses on the thread that needs one, escalating from minor to full to emergency cycles. */
final class PauseDriver implements AutoCloseable {
  /** Each round of compaction frees the room for a larger one, so a few go a long way. */
  private static final int MAX_EMERGENCY_CYCLES = 16;

  /** After this many pauses in a row that left next to nothing free, an allocation fails. */
  private static final int MAX_STARVED_PAUSES = 3;

  /** The figures that only pauses change. */
  private record Totals(
      long survivedBytes, long allocatedBytes, long movedBytes, Map<String, Long> counters) {}

  final AtomicLong cpuNanos = new AtomicLong();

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
    team = new TraceTeam(collector, cpuNanos);
    trace = new Trace(collector, team);
    memory.allocationLimit = sizing.allocationLimit(collector.reserveBytes());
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
    for (int round = 0; object == 0 && round < MAX_EMERGENCY_CYCLES; round++) {
      long usedBefore = memory.usedBytes();
      emergencyCycles++;
      object = attempt(mutator, bytes, true, true);
      if (memory.usedBytes() >= usedBefore || !(team.leader instanceof CopyingTracer)) {
        break;
      }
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
    trace.run(cycle);
    long tallied = space.sweep(cycle);
    collector.largeObjects.sweep(cycle.full());
    collector.review(cycle, tallied);

    long reserve = collector.reserveBytes();
    sizing.update(cycle, memory.usedBytes(), space.holeBytes(), reserve, requestBytes);
    memory.allocationLimit = sizing.allocationLimit(reserve);
    if (cycle.full()) {
      memory.trimTo(sizing.commitLimit());
      tracedAll = true;
    }
    totals = takeTotals();
  }

  private void resume(Cause cause, long cpuBefore) {
    boolean full = tracedAll;
    tracedAll = false;
    binding.resumeTheWorld(cause, full);
    cpuNanos.addAndGet(Platform.CURRENT.threadCpuNanos() - cpuBefore);
  }

  private Totals takeTotals() {
    Map<String, Long> counters = new LinkedHashMap<>();
    trace.addCounters(counters);
    counters.put("emergencyCycles", emergencyCycles);
    collector.addCounters(counters);
    return new Totals(
        memory.blocks.usedBytes() - space.holeBytes() + memory.largePages.usedBytes(),
        collector.mutators.allocatedBytes(),
        trace.movedBytes(),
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
        OptionalLong.of(cpuNanos.get()),
        last.counters());
  }

  @Override
  public void close() {
    team.close();
  }
}
