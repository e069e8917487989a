package dev.gleaner.binding;

import dev.gleaner.api.CollectorProvider;
import dev.gleaner.api.ConfigurationException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The collectors that a class loader offers, and the choice among them. A plugin that is
 * mismatched, duplicate or broken is refused, and leaves the others usable.
 */
public final class Collectors {
  /** What runs when the user names no collector: the first of these that is available. */
  public static final List<String> DEFAULTS = List.of("immix", "stock");

  /** A service loader does not promise to get past an error. */
  private static final int MAX_FAILURES = 100;

  private final Map<String, CollectorProvider> providers =
      new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  /** Offers the given providers. Of two with one name, the first keeps it. */
  public Collectors(Iterable<? extends CollectorProvider> providers) {
    Iterator<? extends CollectorProvider> each = providers.iterator();
    for (int failures = 0; failures < MAX_FAILURES; ) {
      try {
        if (!each.hasNext()) {
          break;
        }
        add(each.next());
      } catch (ServiceConfigurationError | LinkageError e) {
        String cause = e.getCause() == null ? "" : ", because of " + e.getCause();
        refuse("unloadable-" + ++failures, "it cannot be loaded: " + e + cause);
      }
    }
  }

  /** Finds every provider that {@code loader} sees, those of its parent first. */
  public static Collectors load(ClassLoader loader) {
    JvmFlags.check();
    return new Collectors(ServiceLoader.load(CollectorProvider.class, loader));
  }

  private void add(CollectorProvider provider) {
    String type = provider.getClass().getName() + ".class";
    try {
      String name = provider.name();
      CollectorProvider twin = providers.get(name);
      if (name.isEmpty() || name.contains(",") || !name.equals(name.strip())) {
        refuse(type, "--gc cannot select the name '" + name + "'");
      } else if (twin != null && !(twin instanceof RefusedProvider)) {
        refuse(type, "its name, '" + name + "', is taken by " + twin.getClass().getName());
      } else if (provider.spiVersion() != CollectorProvider.SPI_VERSION) {
        refuse(
            name,
            "it was compiled against version %d of the SPI, and this is version %d; rebuild it"
                .formatted(provider.spiVersion(), CollectorProvider.SPI_VERSION));
      } else {
        providers.put(name, provider);
      }
    } catch (RuntimeException | LinkageError e) {
      refuse(type, "its provider failed with " + e);
    }
  }

  private void refuse(String name, String why) {
    providers.put(name, new RefusedProvider(name, why));
  }

  /** Asks the rest of a provider's questions, which a start puts off until it needs that one. */
  private CollectorProvider vetted(String name) {
    CollectorProvider provider = Objects.requireNonNull(providers.get(name));
    try {
      Objects.requireNonNull(provider.description(), "description() is null");
      Objects.requireNonNull(provider.capabilities(), "capabilities() is null");
      Objects.requireNonNull(provider.options(), "options() is null");
      Objects.requireNonNull(provider.whyUnavailable(), "whyUnavailable() is null");
      return provider;
    } catch (RuntimeException | LinkageError e) {
      return new RefusedProvider(name, "its provider failed with " + e);
    }
  }

  /** Returns all providers by name. A refused plugin is among them, as one that is unavailable. */
  public List<CollectorProvider> all() {
    return providers.keySet().stream().map(this::vetted).toList();
  }

  /** Returns the plugins that are mismatched, duplicate or broken. */
  public List<CollectorProvider> refused() {
    return all().stream().filter(RefusedProvider.class::isInstance).toList();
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
      CollectorProvider provider = providers.containsKey(name) ? vetted(name) : null;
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
    for (CollectorProvider provider : all()) {
      if (provider.whyUnavailable().isEmpty()) {
        choices.add(provider.name());
      }
    }
    return new ConfigurationException(cause + choices);
  }
}
