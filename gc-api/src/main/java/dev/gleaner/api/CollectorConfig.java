package dev.gleaner.api;

import java.util.Map;

/**
 * What the user asked of one heap.
 *
 * @param minBytes the size below which the heap need not shrink ({@code -Xms}), or zero
 * @param maxBytes the most that may be committed at any moment, with metadata and copy reserve
 *     ({@code -Xmx}); at most {@link ObjectLayout#ADDRESSABLE_BYTES}
 * @param threads the most threads that may work in a pause, the one that leads it included
 * @param verify whether each collection must fill what it frees, the originals of moved objects
 *     included, with {@link ObjectLayout#POISON} before it resumes the world
 * @param stress whether the binding will keep asking for collections that {@linkplain
 *     CollectionRequest#moveAll move all}, for a collector that must know beforehand
 * @param options a value for each of the provider's {@link CollectorProvider#options}
 */
public record CollectorConfig(
    long minBytes,
    long maxBytes,
    int threads,
    boolean verify,
    boolean stress,
    Map<String, String> options) {
  public CollectorConfig {
    options = Map.copyOf(options);
  }

  /** Returns the value of an option that the provider declared. */
  public String option(String name) {
    String value = options.get(name);
    if (value == null) {
      throw new IllegalArgumentException("the provider declares no option " + name);
    }
    return value;
  }
}
