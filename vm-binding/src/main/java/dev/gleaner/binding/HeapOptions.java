package dev.gleaner.binding;

import dev.gleaner.api.CollectorConfig;
import dev.gleaner.api.CollectorOption;
import dev.gleaner.api.CollectorProvider;
import dev.gleaner.api.ConfigurationException;
import dev.gleaner.api.ObjectLayout;
import dev.gleaner.api.Sizes;
import java.util.LinkedHashMap;
import java.util.Map;

/** The settings of a heap. {@link Heap#open} reads and checks them once. */
public final class HeapOptions {
  /** The smallest {@link #maxBytes}. */
  public static final long MIN_HEAP_BYTES = 2L << 20;

  private static final int MAX_THREADS = 256;

  private long minBytes;
  private long maxBytes = -1;
  private int threads = Math.min(Runtime.getRuntime().availableProcessors(), MAX_THREADS);
  private long stressBytes;
  private boolean verify;
  private boolean reloadRoots;
  private final Map<String, String> collectorOptions = new LinkedHashMap<>();

  /** Sets the size below which the heap need not shrink. */
  public HeapOptions minBytes(long bytes) {
    minBytes = bytes;
    return this;
  }

  /** Sets the hard limit. The default is the JVM's own: a quarter of the machine's memory. */
  public HeapOptions maxBytes(long bytes) {
    if (bytes < MIN_HEAP_BYTES || bytes > ObjectLayout.ADDRESSABLE_BYTES) {
      throw new ConfigurationException(
          "a heap of %s is impossible; choose from %s to %s"
              .formatted(
                  Sizes.format(bytes),
                  Sizes.format(MIN_HEAP_BYTES),
                  Sizes.format(ObjectLayout.ADDRESSABLE_BYTES)));
    }
    maxBytes = bytes;
    return this;
  }

  /** Sets how many threads may work in a pause. The default is one a processor. */
  public HeapOptions threads(int count) {
    if (count < 1 || count > MAX_THREADS) {
      throw new ConfigurationException(
          count + " collector threads are impossible; choose from 1 to " + MAX_THREADS);
    }
    threads = count;
    return this;
  }

  /**
   * Collects each time a mutator has allocated {@code bytes}, minor and full in turn, moving all
   * that may move. Zero turns it off.
   */
  public HeapOptions stress(long bytes) {
    stressBytes = bytes;
    return this;
  }

  /** Checks the heap before and after each collection, and has freed memory poisoned. */
  public HeapOptions verify(boolean on) {
    verify = on;
    return this;
  }

  /** Lets objects on shadow stacks move, as they must on a collector that cannot pin. */
  public HeapOptions reloadRoots(boolean on) {
    reloadRoots = on;
    return this;
  }

  /** Sets one of the collector's own {@linkplain CollectorProvider#options options}. */
  public HeapOptions collectorOption(String name, String value) {
    collectorOptions.put(name, value);
    return this;
  }

  /**
   * Checks the sizes and the options' names without making a heap.
   *
   * @throws ConfigurationException if {@link Heap#open} would refuse them
   */
  public void check(CollectorProvider provider) {
    configFor(provider);
  }

  long stressBytes() {
    return stressBytes;
  }

  boolean reloadsRoots() {
    return reloadRoots;
  }

  CollectorConfig configFor(CollectorProvider provider) {
    long roomy = Math.min(Runtime.getRuntime().maxMemory(), ObjectLayout.ADDRESSABLE_BYTES / 2);
    long limit =
        maxBytes >= 0
            ? maxBytes
            : Math.clamp(minBytes, roomy & -MIN_HEAP_BYTES, ObjectLayout.ADDRESSABLE_BYTES);
    if (minBytes > limit) {
      throw new ConfigurationException(
          "the minimum heap, %s, is larger than the maximum, %s"
              .formatted(Sizes.format(minBytes), Sizes.format(limit)));
    }
    Map<String, String> values = new LinkedHashMap<>();
    for (CollectorOption option : provider.options()) {
      values.put(option.name(), option.defaultValue());
    }
    for (String name : collectorOptions.keySet()) {
      if (!values.containsKey(name)) {
        String choices =
            values.isEmpty() ? "it has none" : "choose from " + String.join(", ", values.keySet());
        throw new ConfigurationException(
            "collector '" + provider.name() + "' has no option '" + name + "'; " + choices);
      }
    }
    values.putAll(collectorOptions);
    return new CollectorConfig(minBytes, limit, threads, verify, stressBytes > 0, values);
  }
}
