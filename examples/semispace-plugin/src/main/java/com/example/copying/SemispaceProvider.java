package com.example.copying;

import dev.gleaner.api.Binding;
import dev.gleaner.api.Capability;
import dev.gleaner.api.Collector;
import dev.gleaner.api.CollectorConfig;
import dev.gleaner.api.CollectorProvider;
import java.util.Set;

public final class SemispaceProvider implements CollectorProvider {
  @Override
  public int spiVersion() {
    return SPI_VERSION;
  }

  @Override
  public String name() {
    return "semispace";
  }

  @Override
  public String description() {
    return "Copies every survivor into the other half of the heap";
  }

  @Override
  public Set<Capability> capabilities() {
    return Set.of(Capability.MOVES);
  }

  @Override
  public Collector create(CollectorConfig config, Binding binding) {
    return new Semispace(config, binding);
  }
}
