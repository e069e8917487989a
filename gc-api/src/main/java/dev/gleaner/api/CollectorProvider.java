package dev.gleaner.api;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A plugin's entry point, found by {@link java.util.ServiceLoader}. Listing collectors makes every
 * provider, so its constructor and all methods but {@link #create} must be cheap. Any thread may
 * call them.
 */
public interface CollectorProvider {
  /**
   * The version of {@code gc-api} and {@code gc-toolkit} as plugins see them. It rises with each
   * release that would break a plugin compiled against the one before.
   */
  int SPI_VERSION = 1;

  /**
   * Write {@code return SPI_VERSION;}. The compiler copies the constant into the plugin, which so
   * reports the version that it was compiled against. The binding refuses any but its own.
   */
  int spiVersion();

  /** Returns the name that {@code --gc} takes. Case is ignored. */
  String name();

  /** Returns one line that tells users what kind of collector this is. */
  String description();

  Set<Capability> capabilities();

  default List<CollectorOption> options() {
    return List.of();
  }

  /** Returns why this collector cannot run here and now, as one line, or nothing if it can. */
  default Optional<String> whyUnavailable() {
    return Optional.empty();
  }

  /**
   * Makes a collector with an empty heap. The binding calls this once a heap, if the collector is
   * available. Of the binding's hooks, only {@link Binding#types} may be called before it returns.
   *
   * @throws ConfigurationException if a size or an option's value does not suit the collector
   */
  Collector create(CollectorConfig config, Binding binding);
}
