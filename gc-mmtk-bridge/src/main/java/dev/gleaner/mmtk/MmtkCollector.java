package dev.gleaner.mmtk;

import dev.gleaner.api.Allocation;
import dev.gleaner.api.Binding;
import dev.gleaner.api.Collector;
import dev.gleaner.api.CollectorConfig;
import dev.gleaner.api.CollectorStatistics;
import dev.gleaner.api.MutatorContext;
import dev.gleaner.api.MutatorThread;
import dev.gleaner.api.ObjectLayout;
import dev.gleaner.api.WriteBarrier;
import dev.gleaner.api.WriteBarrier.Order;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** The process's one MMTk heap. */
final class MmtkCollector implements Collector {
  /** A smaller heap would overshoot its limit noticeably by rounding up to huge pages. */
  private static final long MIN_BYTES_FOR_HUGE_PAGES = 16L << 20;

  final Plan plan;
  final HeapSize size;
  final Pauses pauses;
  final @Nullable Poisoner poisoner;

  /** Held by a mutator that is close to exhaustion. No other allocates meanwhile. */
  final ReentrantLock lastResort = new ReentrantLock(true);

  private final AddressRange range;
  private final AtomicLong peakBytes = new AtomicLong();

  MmtkCollector(Plan plan, CollectorConfig config, Binding binding) {
    this.plan = plan;
    Options options = Options.of(plan, config);
    // Outside Native's initializer, which would wrap a failure in an error.
    Library.load();
    range = AddressRange.choose(plan, config.maxBytes());
    size = new HeapSize(plan, config);
    boolean poisons = config.verify() && plan.collects();
    poisoner = poisons ? new Poisoner(binding.types(), range.base(), plan) : null;
    pauses = new Pauses(binding, size, poisoner);
    try (Arena arena = Arena.ofConfined()) {
      long copyLimit = options.reservesCopyRoom() ? size.limitBytes : 0;
      long[] settings = {
        Native.upcall(pauses),
        binding.types().address(),
        arena.allocateFrom(mmtkOptions(config, options)).address(),
        range.base(),
        range.start(),
        range.end(),
        range.spaceBytes(),
        range.maxHeapBytes(),
        // Every mutator may take another block before the world stops.
        copyLimit - Math.min(copyLimit / 16, 16 * HeapSize.BLOCK_BYTES),
        copyLimit,
        options.nurseryBytes(),
        // The poisoner must see every allocation.
        poisons ? 0 : 1
      };
      Native.OPEN.call(arena.allocateFrom(ValueLayout.JAVA_LONG, settings).address());
    }
    if (plan == Plan.MARK_COMPACT) {
      long context = Native.ATTACH.call();
      int anchor = (int) Native.ALLOCATE_ANCHOR.call(context);
      Native.DETACH.call(context);
      if (poisoner != null) {
        poisoner.allocated(anchor);
      }
    }
  }

  private String mmtkOptions(CollectorConfig config, Options options) {
    return String.join(
        " ",
        "plan=" + plan.mmtkName,
        "threads=" + config.threads(),
        "transparent_hugepages=" + (config.maxBytes() >= MIN_BYTES_FOR_HUGE_PAGES),
        "immix_always_defrag=" + options.alwaysDefragments(),
        "immix_defrag_every_block=" + options.alwaysDefragments());
  }

  @Override
  public long base() {
    return range.base();
  }

  @Override
  public Allocation allocation() {
    // No buffer is larger than a block, though NoGC sets no limit.
    long maxBump = Math.min(Native.MAX_BUMP_BYTES.call(), HeapSize.BLOCK_BYTES);
    if (maxBump > 0) {
      return new Allocation.Bump((int) maxBump, (int) Native.GAP_BYTES.call());
    }
    List<Integer> cells = new ArrayList<>();
    for (long bytes; (bytes = Native.CELL_BYTES.call(cells.size())) != 0; ) {
      cells.add((int) bytes);
    }
    return cells.isEmpty() ? new Allocation.Call() : new Allocation.SizeClasses(cells);
  }

  @Override
  public WriteBarrier writeBarrier() {
    long table = Native.LOG_TABLE.call();
    return table == 0
        ? new WriteBarrier.None()
        : new WriteBarrier.SideLogBit(table, plan.isConcurrent() ? Order.BEFORE : Order.AFTER);
  }

  @Override
  public MutatorContext attach(MutatorThread thread) {
    return new MmtkMutator(this, thread);
  }

  @Override
  public boolean contains(int ref) {
    long address = ObjectLayout.address(range.base(), ref);
    return address >= range.start() && address < range.end() && Native.IS_MAPPED.call(ref) != 0;
  }

  /** MMTk counts whole pages, so what is used and what is committed are one figure. */
  @Override
  public CollectorStatistics statistics() {
    if (pauses.isStopper()) {
      // The binding asks as soon as the world stands still, before MMTk gets control back.
      Native.RETIRE_BUFFERS.call();
    }
    long held = Native.HELD_BYTES.call();
    long peakInPauses = Native.PEAK_BYTES.call();
    // For a moment, MMTk also counts a request that it is about to refuse.
    held = Math.min(held, Math.max(size.limitBytes, peakInPauses));
    return new CollectorStatistics(
        Native.ALLOCATED_BYTES.call(),
        held,
        held,
        notePeak(Math.max(held, peakInPauses)),
        OptionalLong.empty(),
        OptionalLong.of(Native.WORKER_CPU_NANOS.call()),
        Map.of());
  }

  private long notePeak(long bytes) {
    long peak = peakBytes.get();
    while (bytes > peak && !peakBytes.compareAndSet(peak, bytes)) {
      peak = peakBytes.get();
    }
    return Math.max(peak, bytes);
  }

  /** MMTk frees nothing. Only concurrent marking must end, since it reads the type table. */
  @Override
  public void close() {
    if (plan.isConcurrent()) {
      pauses.abandon();
      while (Native.END_MARKING.call() != 0) {
        LockSupport.parkNanos(100_000);
      }
    }
  }
}
