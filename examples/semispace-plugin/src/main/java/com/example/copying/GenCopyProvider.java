package com.example.copying;

import dev.gleaner.api.Binding;
import dev.gleaner.api.Capability;
import dev.gleaner.api.Collector;
import dev.gleaner.api.CollectorConfig;
import dev.gleaner.api.CollectorProvider;
import java.util.Set;

public final class GenCopyProvider implements CollectorProvider {
  @Override
  public int spiVersion() {
    return SPI_VERSION;
  }

  @Override
  public String name() {
    return "gencopy";
  }

  @Override
  public String description() {
    return "A semispace collector whose idle half is a nursery";
  }

  @Override
  public Set<Capability> capabilities() {
    return Set.of(Capability.MOVES, Capability.GENERATIONAL);
  }

  @Override
  public Collector create(CollectorConfig config, Binding binding) {
    return new GenCopy(config, binding);
  }
}
