package dev.gleaner.binding;

import dev.gleaner.api.Binding;
import dev.gleaner.api.Capability;
import dev.gleaner.api.Collector;
import dev.gleaner.api.CollectorConfig;
import dev.gleaner.api.CollectorProvider;
import dev.gleaner.api.ConfigurationException;
import java.util.Optional;
import java.util.Set;

/** Stands in for a plugin that cannot be used, so that lists and errors can say why. */
record RefusedProvider(String name, String why) implements CollectorProvider {
  @Override
  public int spiVersion() {
    return SPI_VERSION;
  }

  @Override
  public String description() {
    return "A plugin that was refused";
  }

  @Override
  public Set<Capability> capabilities() {
    return Set.of();
  }

  @Override
  public Optional<String> whyUnavailable() {
    return Optional.of(why);
  }

  @Override
  public Collector create(CollectorConfig config, Binding binding) {
    throw new ConfigurationException(why);
  }
}
