package dev.gleaner.toolkit;

import dev.gleaner.api.Binding;
import dev.gleaner.api.Collector;
import dev.gleaner.api.CollectorConfig;
import dev.gleaner.api.CollectorStatistics;
import dev.gleaner.api.MutatorContext;
import dev.gleaner.api.MutatorThread;
import dev.gleaner.api.ObjectLayout;
import dev.gleaner.api.TypeTable;
import dev.gleaner.api.WriteBarrier;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A stop-the-world collector over a {@link BlockSpace} and a space for large objects.
 *
 * <p>A cycle goes: {@link BlockSpace#prepare}; pinned roots are marked in place; {@link
 * #planEvacuation}; the trace, with weak references; the sweep; {@link #review}; and the heap is
 * sized around {@link #reserveBytes}. All of these run with the world stopped, one at a time.
 */
public abstract class TracingCollector implements Collector {
  /** Anything bigger is a large object, which has pages of its own and never moves. */
  public static final int MAX_SMALL_BYTES = 8 << 10;

  final CollectorConfig config;
  final Binding binding;
  final TypeTable types;
  final BlockSpace space;
  final boolean generational;
  final LargeObjectSpace largeObjects;
  final Mutators mutators;
  final WorkPool pool = new WorkPool();

  private final long base;
  private volatile @Nullable PauseDriver pauses;

  /**
   * Takes over a space, whose blocks must hold {@link #MAX_SMALL_BYTES} at least.
   *
   * @param generational whether marks stick, so that most collections trace only the objects made
   *     since the last one
   */
  protected TracingCollector(
      CollectorConfig config, Binding binding, BlockSpace space, boolean generational) {
    this.config = config;
    this.binding = binding;
    this.space = space;
    this.generational = generational;
    types = binding.types();
    base = space.memory.range.base;
    largeObjects = new LargeObjectSpace(space);
    mutators = new Mutators(new RememberedSet(base, types));
  }

  protected abstract TracingMutator newMutator(MutatorThread thread);

  /** Makes a tracer for one of the threads that work in pauses. */
  protected abstract Tracer newTracer();

  /** Decides what moves in a cycle, now that everything pinned is marked. */
  protected void planEvacuation(Cycle cycle) {}

  /**
   * Learns from a cycle, after its sweep.
   *
   * @param tallied the sum of what its tracers {@linkplain Tracer#tally tallied}
   */
  protected void review(Cycle cycle, long tallied) {}

  /** Returns how much of the heap's limit mutators must leave for the next cycle's copies. */
  protected long reserveBytes() {
    return 0;
  }

  /** Adds this collector's own {@linkplain CollectorStatistics#counters counters}. */
  protected void addCounters(Map<String, Long> counters) {}

  /** The driver calls the methods above, so it is made only once the subclass is constructed. */
  final PauseDriver pauses() {
    PauseDriver driver = pauses;
    return driver != null ? driver : startPauses();
  }

  private synchronized PauseDriver startPauses() {
    PauseDriver driver = pauses;
    if (driver == null) {
      driver = new PauseDriver(this);
      pauses = driver;
    }
    return driver;
  }

  @Override
  public final long base() {
    return base;
  }

  @Override
  public final WriteBarrier writeBarrier() {
    return generational ? RememberedSet.BARRIER : new WriteBarrier.None();
  }

  @Override
  public final MutatorContext attach(MutatorThread thread) {
    startPauses();
    TracingMutator mutator = newMutator(thread);
    mutators.add(mutator);
    return mutator;
  }

  @Override
  public final boolean contains(int ref) {
    return space.memory.contains(ObjectLayout.address(base, ref));
  }

  @Override
  public final CollectorStatistics statistics() {
    return pauses().statistics();
  }

  @Override
  public final void close() {
    pauses().close();
    mutators.close();
    space.memory.close();
  }
}
