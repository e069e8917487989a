package dev.gleaner.toolkit;

import dev.gleaner.api.Allocation;
import dev.gleaner.api.Binding;
import dev.gleaner.api.Collector;
import dev.gleaner.api.CollectorConfig;
import dev.gleaner.api.CollectorStatistics;
import dev.gleaner.api.Memory;
import dev.gleaner.api.MutatorContext;
import dev.gleaner.api.MutatorThread;
import dev.gleaner.api.ObjectLayout;
import dev.gleaner.api.WriteBarrier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/**
 * The base of a stop-the-world collector that does its own tracing, over contiguous {@link
 * Region}s. This class maps the memory, gives mutators their bump buffers, stops and resumes the
 * world, and tries ever harder before it lets an allocation fail. It calls {@link #claim}, {@link
 * #remember} and {@link #collect} one at a time, so a subclass needs no locks.
 */
public abstract class BumpCollector implements Collector {
  protected final Binding binding;

  /** Guards the regions' tops and the set of mutators. No one holds it through a pause. */
  final Object lock = new Object();

  final List<BumpMutator> mutators = new ArrayList<>();

  /** What mutators have claimed, less what they gave up unused. */
  long claimedBytes;

  private final AddressSpace range;
  private final List<Region> regions = new ArrayList<>();

  /** Divides the heap's limit into {@code regionCount} equal regions. */
  protected BumpCollector(CollectorConfig config, Binding binding, int regionCount) {
    this.binding = binding;
    range = new AddressSpace(config.maxBytes());
    long usable = Math.min(config.maxBytes(), range.end - range.start);
    long bytes = (usable / regionCount) & -Memory.pageSize();
    for (int i = 0; i < regionCount; i++) {
      regions.add(new Region(range.start + i * bytes, bytes, config.verify()));
    }
  }

  /** Returns the address of memory for a mutator, not zeroed; or zero if it must collect first. */
  protected abstract long claim(long bytes);

  /**
   * Traces and frees, with the world stopped and every buffer given up.
   *
   * @param requestBytes what a mutator is waiting to {@link #claim}, or zero
   * @return whether the whole heap was traced, as it must be if the cycle says so
   */
  protected abstract boolean collect(Cycle cycle, long requestBytes);

  /**
   * Is the slow path of the {@link #writeBarrier} for every kind of store. Mutators that race may
   * each report the same object.
   */
  protected void remember(int object) {}

  /** Returns the bytes copied so far. Any thread may ask. */
  protected abstract long movedBytes();

  /** Returns this collector's own {@linkplain CollectorStatistics#counters counters}, likewise. */
  protected Map<String, Long> counters() {
    return Map.of();
  }

  protected final Region region(int index) {
    return regions.get(index);
  }

  public final long address(int ref) {
    return ObjectLayout.address(range.base, ref);
  }

  public final int reference(long address) {
    return ObjectLayout.reference(range.base, address);
  }

  @Override
  public final long base() {
    return range.base;
  }

  @Override
  public final Allocation allocation() {
    return new Allocation.Bump(BumpMutator.MAX_BUFFERED_BYTES);
  }

  @Override
  public WriteBarrier writeBarrier() {
    return new WriteBarrier.None();
  }

  @Override
  public final MutatorContext attach(MutatorThread thread) {
    BumpMutator mutator = new BumpMutator(this, thread);
    synchronized (lock) {
      mutators.add(mutator);
    }
    return mutator;
  }

  final boolean runCycle(Cycle cycle, long requestBytes) {
    synchronized (lock) {
      for (BumpMutator mutator : mutators) {
        mutator.retireBuffer();
      }
    }
    return collect(cycle, requestBytes);
  }

  @Override
  public final boolean contains(int ref) {
    for (Region region : regions) {
      if (region.contains(address(ref))) {
        return true;
      }
    }
    return false;
  }

  @Override
  public final CollectorStatistics statistics() {
    synchronized (lock) {
      long allocated = claimedBytes;
      for (BumpMutator mutator : mutators) {
        allocated -= mutator.unusedBytes();
      }
      long used = 0;
      long committed = 0;
      for (Region region : regions) {
        used += region.usedBytes();
        committed += region.committedBytes();
      }
      OptionalLong moved = OptionalLong.of(movedBytes());
      return new CollectorStatistics(
          allocated, used, committed, committed, moved, OptionalLong.empty(), counters());
    }
  }

  @Override
  public final void close() {
    range.close();
  }
}
