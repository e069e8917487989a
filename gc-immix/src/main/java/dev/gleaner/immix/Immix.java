package dev.gleaner.immix;

import dev.gleaner.api.Allocation;
import dev.gleaner.api.Binding;
import dev.gleaner.api.CollectorConfig;
import dev.gleaner.api.MutatorThread;
import dev.gleaner.toolkit.Cycle;
import dev.gleaner.toolkit.Tracer;
import dev.gleaner.toolkit.TracingCollector;
import dev.gleaner.toolkit.TracingMutator;
import java.util.Map;

/** The Immix collector, after Blackburn and McKinley, with sticky marks if it is generational. */
final class Immix extends TracingCollector {
  private final LineSpace space;
  private final EvacuationPolicy policy;

  Immix(
      CollectorConfig config,
      Binding binding,
      LineSpace space,
      boolean generational,
      boolean defragment) {
    super(config, binding, space, generational);
    this.space = space;
    policy = new EvacuationPolicy(space, defragment);
  }

  @Override
  public Allocation allocation() {
    return new Allocation.Bump(MAX_SMALL_BYTES);
  }

  @Override
  protected TracingMutator newMutator(MutatorThread thread) {
    return new ImmixMutator(this, thread, space);
  }

  @Override
  protected Tracer newTracer() {
    return new ImmixTracer(this, space, policy);
  }

  @Override
  protected void planEvacuation(Cycle cycle) {
    policy.plan(cycle);
  }

  @Override
  protected void review(Cycle cycle, long survivedBytes) {
    policy.review(cycle, survivedBytes);
  }

  @Override
  protected long reserveBytes() {
    return policy.reserveBytes();
  }

  @Override
  protected void addCounters(Map<String, Long> counters) {
    counters.put("blocksDefragmented", policy.blocksDefragmented());
  }
}
