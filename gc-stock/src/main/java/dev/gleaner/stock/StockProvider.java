package dev.gleaner.stock;

import dev.gleaner.api.Binding;
import dev.gleaner.api.Capability;
import dev.gleaner.api.Collector;
import dev.gleaner.api.CollectorConfig;
import dev.gleaner.api.CollectorProvider;
import java.util.Set;

/** Provides {@code stock}. */
public final class StockProvider implements CollectorProvider {
  private static final Set<Capability> CAPABILITIES =
      Set.of(Capability.GENERATIONAL, Capability.PINS, Capability.PINS_TRANSITIVELY);

  @Override
  public int spiVersion() {
    return SPI_VERSION;
  }

  @Override
  public String name() {
    return "stock";
  }

  @Override
  public String description() {
    return "Generational mark-sweep collector with size classes, which never moves an object";
  }

  @Override
  public Set<Capability> capabilities() {
    return CAPABILITIES;
  }

  @Override
  public Collector create(CollectorConfig config, Binding binding) {
    return new Stock(this, config, binding, new CellSpace(config));
  }
}
