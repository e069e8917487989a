package dev.gleaner.metrics;

import dev.gleaner.api.Capability;
import dev.gleaner.api.CollectorStatistics;
import dev.gleaner.binding.Heap;
import dev.gleaner.binding.PauseEvent;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.BaseUnits;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Binds the meters {@code gleaner.gc.*}, which follow Micrometer's own {@code jvm.gc.*}. Each has
 * the tag {@code collector}. A figure that the collector cannot give has no meter.
 */
public final class HeapMetrics implements MeterBinder {
  private static final String PREFIX = "gleaner.gc.";

  private final Heap heap;
  private final Tags tags;

  /** Measures a heap. Several heaps with one collector need {@code tags} that tell them apart. */
  public HeapMetrics(Heap heap, Tag... tags) {
    this.heap = heap;
    this.tags = Tags.of(tags).and("collector", heap.provider().name());
  }

  @Override
  public void bindTo(MeterRegistry registry) {
    CollectorStatistics now = heap.statistics().collector();
    counter(registry, "memory.allocated", "Allocated in all", CollectorStatistics::bytesAllocated);
    if (now.bytesMoved().isPresent()) {
      counter(registry, "memory.moved", "Moved by collections", s -> s.bytesMoved().orElse(0));
    }
    if (now.counters().containsKey(CollectorStatistics.BYTES_PINNED)) {
      counter(
          registry,
          "memory.pinned",
          "Held in place by pins, summed over collections",
          s -> s.counters().getOrDefault(CollectorStatistics.BYTES_PINNED, 0L));
    }
    bytes(registry, "memory.used", "Survivors, and allocation since", h -> totals(h).usedBytes());
    bytes(
        registry, "memory.committed", "Counted against the limit", h -> totals(h).committedBytes());
    bytes(registry, "memory.external", "Owned by objects, outside the heap", Heap::externalBytes);
    bytes(registry, "max.data.size", "The heap's limit", Heap::maxBytes);
    Gauge.builder(PREFIX + "finalizers.backlog", heap, h -> h.finalizers().backlog())
        .description("Dead objects whose finalizers have not started")
        .tags(tags)
        .register(registry);
    heap.addListener(new PauseRecorder(registry, now.usedBytes()));
  }

  private static CollectorStatistics totals(Heap heap) {
    return heap.statistics().collector();
  }

  private void counter(
      MeterRegistry registry, String name, String help, ToDoubleFunction<CollectorStatistics> of) {
    FunctionCounter.builder(PREFIX + name, heap, h -> of.applyAsDouble(totals(h)))
        .description(help)
        .baseUnit(BaseUnits.BYTES)
        .tags(tags)
        .register(registry);
  }

  private void bytes(MeterRegistry registry, String name, String help, ToDoubleFunction<Heap> of) {
    Gauge.builder(PREFIX + name, heap, of)
        .description(help)
        .baseUnit(BaseUnits.BYTES)
        .tags(tags)
        .register(registry);
  }

  /** The meters that pauses feed. The heap holds it, and the registry only weakly. */
  private final class PauseRecorder implements Consumer<PauseEvent> {
    private final MeterRegistry registry;
    private final @Nullable Counter promoted;
    private final AtomicLong live = new AtomicLong();
    private long survived;

    PauseRecorder(MeterRegistry registry, long survived) {
      this.registry = registry;
      this.survived = survived;
      Gauge.builder(PREFIX + "live.data.size", live, AtomicLong::get)
          .description("Survivors of the last full collection")
          .baseUnit(BaseUnits.BYTES)
          .tags(tags)
          .register(registry);
      promoted =
          heap.has(Capability.GENERATIONAL)
              ? Counter.builder(PREFIX + "memory.promoted")
                  .description("Added to old data by minor collections")
                  .baseUnit(BaseUnits.BYTES)
                  .tags(tags)
                  .register(registry)
              : null;
    }

    @Override
    public void accept(PauseEvent event) {
      Tags kind =
          tags.and("action", event.full() ? "full" : "minor")
              .and("cause", event.cause().name().toLowerCase(Locale.ROOT));
      time("pause", "From the request to stop until resumption", kind, event.pauseNanos());
      time("time.to.safepoint", "Waiting for mutators to stop", kind, event.timeToSafepointNanos());
      long used = event.after().usedBytes();
      if (event.full()) {
        live.set(used);
      } else if (promoted != null) {
        promoted.increment((double) Math.max(0, used - survived));
      }
      survived = used;
    }

    private void time(String name, String help, Tags kind, long nanos) {
      Timer.builder(PREFIX + name)
          .description(help)
          .tags(kind)
          .register(registry)
          .record(Duration.ofNanos(nanos));
    }
  }
}
