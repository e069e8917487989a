package dev.gleaner.toolkit;

import dev.gleaner.api.Binding;
import dev.gleaner.api.Collector;
import dev.gleaner.api.CollectorConfig;
import dev.gleaner.api.CollectorProvider;
import dev.gleaner.api.CollectorStatistics;
import dev.gleaner.api.MutatorContext;
import dev.gleaner.api.MutatorThread;
import dev.gleaner.api.ObjectLayout;
import dev.gleaner.api.TypeTable;
import dev.gleaner.api.WriteBarrier;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A stop-the-world collector over a {@link BlockSpace} and a space for large objects.
 *
 * <p>A cycle marks the survivors where they are, on as many threads as pay. If the collector has an
 * {@link EvacuationPolicy}, those in the blocks that it chooses are then packed together. Last, the
 * space is swept and the heap is sized.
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
  final WarmUp warmUp;
  final WorkPool pool = new WorkPool();
  final AtomicLong cpuNanos = new AtomicLong();
  final @Nullable Evacuator evacuator;

  private final long base;
  private volatile @Nullable PauseDriver pauses;

  /**
   * Takes over a space, whose blocks must hold {@link #MAX_SMALL_BYTES} at least.
   *
   * @param provider makes a second, small collector, whose collections warm up the code of this one
   * @param generational whether marks stick, so that most collections trace only the objects made
   *     since the last one
   * @param policy null if nothing ever moves
   */
  protected TracingCollector(
      CollectorProvider provider,
      CollectorConfig config,
      Binding binding,
      BlockSpace space,
      boolean generational,
      @Nullable EvacuationPolicy policy) {
    this.config = config;
    this.binding = binding;
    this.space = space;
    this.generational = generational;
    types = binding.types();
    base = space.memory.range.base;
    evacuator = policy == null ? null : new Evacuator(space, binding, policy);
    largeObjects = new LargeObjectSpace(space);
    mutators = new Mutators(new RememberedSet(base, types));
    warmUp = new WarmUp(provider, config, space, cpuNanos);
  }

  protected abstract TracingMutator newMutator(MutatorThread thread);

  /** Adds this collector's own {@linkplain CollectorStatistics#counters counters}. */
  protected void addCounters(Map<String, Long> counters) {}

  final boolean moves() {
    return evacuator != null;
  }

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
    warmUp.cancel();
    pauses().close();
    mutators.close();
    space.memory.close();
  }
}
