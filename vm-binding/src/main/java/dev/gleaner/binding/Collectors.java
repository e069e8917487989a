package dev.gleaner.binding;

import dev.gleaner.api.CollectorProvider;
import dev.gleaner.api.ConfigurationException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The collectors that a class loader offers, and the choice among them. */
public final class Collectors {
  /** What runs when the user names no collector: the first of these that is available. */
  public static final List<String> DEFAULTS = List.of("immix", "stock");

  private final Map<String, CollectorProvider> providers =
      new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  /**
   * Offers the given providers.
   *
   * @throws ConfigurationException if two have one name
   */
  public Collectors(Iterable<? extends CollectorProvider> providers) {
    for (CollectorProvider provider : providers) {
      CollectorProvider twin = this.providers.putIfAbsent(provider.name(), provider);
      if (twin != null) {
        throw new ConfigurationException(
            "two collectors are named '%s': %s and %s"
                .formatted(
                    provider.name(), twin.getClass().getName(), provider.getClass().getName()));
      }
    }
  }

  /**
   * Finds every provider that {@code loader} sees.
   *
   * @throws ConfigurationException if one cannot be loaded
   */
  public static Collectors load(ClassLoader loader) {
    try {
      JvmFlags.check();
      return new Collectors(ServiceLoader.load(CollectorProvider.class, loader));
    } catch (ServiceConfigurationError | LinkageError e) {
      throw new ConfigurationException("cannot load a collector: " + e.getMessage());
    }
  }

  /** Returns all providers, available or not, by name. */
  public List<CollectorProvider> all() {
    return List.copyOf(providers.values());
  }

  /**
   * Returns the first available collector in a comma-separated list. Without a list it takes the
   * system property {@code gleaner.gc}, then the variable {@code GLEANER_GC}, then {@link
   * #DEFAULTS}.
   *
   * @throws ConfigurationException if the user named an unknown collector, or none that can run
   */
  public CollectorProvider select(@Nullable String names) {
    String asked = names != null ? names : System.getProperty("gleaner.gc");
    if (asked == null) {
      asked = System.getenv("GLEANER_GC");
      if (asked == null || asked.isBlank()) {
        return firstAvailable(DEFAULTS);
      }
    }
    List<String> candidates = new ArrayList<>();
    for (String name : asked.split(",", -1)) {
      if (!providers.containsKey(name.strip())) {
        throw refusal("unknown collector '" + name.strip() + "'");
      }
      candidates.add(name.strip());
    }
    return firstAvailable(candidates);
  }

  private CollectorProvider firstAvailable(List<String> names) {
    StringJoiner reasons = new StringJoiner("; ");
    for (String name : names) {
      CollectorProvider provider = providers.get(name);
      if (provider != null && provider.whyUnavailable().isEmpty()) {
        return provider;
      }
      String why = provider == null ? "not installed" : provider.whyUnavailable().orElse("");
      reasons.add("collector '" + name + "' is unavailable: " + why);
    }
    throw refusal(reasons.toString());
  }

  private ConfigurationException refusal(String cause) {
    StringJoiner choices = new StringJoiner(", ", "; choose from ", "");
    choices.setEmptyValue("; no collector can run here");
    for (CollectorProvider provider : providers.values()) {
      if (provider.whyUnavailable().isEmpty()) {
        choices.add(provider.name());
      }
    }
    return new ConfigurationException(cause + choices);
  }
}
