package dev.gleaner.toolkit;

import dev.gleaner.api.CollectorConfig;
import dev.gleaner.api.CollectorProvider;
import dev.gleaner.api.ConfigurationException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/**
 * Plays a {@link Rehearsal} beside the program, so that its first pauses do not run in the JVM's
 * interpreter. It starts once a heap has grown enough for a collection to be likely.
 */
final class WarmUp extends CollectorThread {
  private static final long START_BYTES = 512 << 10;

  /** A smaller heap collects so soon and so briefly that it warms the code itself. */
  private static final long MIN_HEAP_BYTES = 16L << 20;

  private static final int ROUNDS = 64;

  /** HotSpot drops a queued compilation whose method falls idle, so the rounds are spread out. */
  private static final long REST_NANOS = 2_000_000;

  /** The kinds of collector that this JVM has warmed. Their compiled code is the process's too. */
  private static final Set<String> WARMED = ConcurrentHashMap.newKeySet();

  private final CollectorProvider provider;
  private final CollectorConfig config;
  private final BlockSpace space;
  private volatile boolean settled;
  private volatile boolean cancelled;

  WarmUp(
      CollectorProvider provider, CollectorConfig config, BlockSpace space, AtomicLong cpuNanos) {
    super("gleaner-warm-up", cpuNanos);
    this.provider = provider;
    this.config = config;
    this.space = space;
    settled = config.maxBytes() < MIN_HEAP_BYTES;
  }

  /** Called on the allocation slow path. */
  void startIfDue() {
    if (!settled && space.usedBytes() >= START_BYTES) {
      settled = true;
      if (WARMED.add(provider.getClass().getName())) {
        start();
      }
    }
  }

  @Override
  public void run() {
    try (Rehearsal rehearsal = new Rehearsal(provider, config)) {
      for (int round = 0; round < ROUNDS && !cancelled; round++) {
        rehearsal.play(round);
        reportCpuTime();
        LockSupport.parkNanos(REST_NANOS);
      }
    } catch (ConfigurationException _) {
      // There is no room for the second heap, or in it. The first pauses are only slower for it.
    }
  }

  void cancel() {
    cancelled = true;
    LockSupport.unpark(this);
    awaitEnd();
  }
}
