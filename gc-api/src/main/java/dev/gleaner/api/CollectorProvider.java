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
