package dev.gleaner.immix;

import dev.gleaner.api.Allocation;
import dev.gleaner.api.Binding;
import dev.gleaner.api.Capability;
import dev.gleaner.api.CollectorConfig;
import dev.gleaner.api.MutatorThread;
import dev.gleaner.toolkit.TracingCollector;
import dev.gleaner.toolkit.TracingMutator;
import java.util.Map;

/** The Immix collector, after Blackburn and McKinley, with sticky marks if it is generational. */
final class Immix extends TracingCollector {
  private final LineSpace space;
  private final Defragmentation policy;

  Immix(
      ImmixProvider provider,
      CollectorConfig config,
      Binding binding,
      LineSpace space,
      Defragmentation policy) {
    super(
        provider,
        config,
        binding,
        space,
        provider.capabilities().contains(Capability.GENERATIONAL),
        policy);
    this.space = space;
    this.policy = policy;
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
  protected void addCounters(Map<String, Long> counters) {
    counters.put("blocksDefragmented", policy.blocksDefragmented());
  }
}
