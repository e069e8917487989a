package dev.gleaner.immix;

import dev.gleaner.api.Binding;
import dev.gleaner.api.Capability;
import dev.gleaner.api.Collector;
import dev.gleaner.api.CollectorConfig;
import dev.gleaner.api.CollectorOption;
import dev.gleaner.api.CollectorProvider;
import dev.gleaner.toolkit.Switch;
import java.util.List;
import java.util.Set;

/** The two Immix collectors. */
public abstract sealed class ImmixProvider implements CollectorProvider {
  static final Switch DEFRAGMENT =
      new Switch("defragment", "move old objects out of sparse blocks");

  @Override
  public int spiVersion() {
    return SPI_VERSION;
  }

  @Override
  public List<CollectorOption> options() {
    return List.of(DEFRAGMENT.option());
  }

  @Override
  public Collector create(CollectorConfig config, Binding binding) {
    boolean defragment = DEFRAGMENT.isOn(config);

    LineSpace space = new LineSpace(config);
    return new Immix(this, config, binding, space, new Defragmentation(space, defragment));
  }

  /** Provides {@code immix}. */
  public static final class Generational extends ImmixProvider {
    private static final Set<Capability> CAPABILITIES =
        Set.of(
            Capability.MOVES,
            Capability.GENERATIONAL,
            Capability.PINS,
            Capability.PINS_TRANSITIVELY);

    @Override
    public String name() {
      return "immix";
    }

    @Override
    public String description() {
      return "Generational mark-region collector that moves objects where it pays";
    }

    @Override
    public Set<Capability> capabilities() {
      return CAPABILITIES;
    }
  }

  /** Provides {@code immix-full}. */
  public static final class WholeHeap extends ImmixProvider {
    private static final Set<Capability> CAPABILITIES =
        Set.of(Capability.MOVES, Capability.PINS, Capability.PINS_TRANSITIVELY);

    @Override
    public String name() {
      return "immix-full";
    }

    @Override
    public String description() {
      return "Immix without generations or a write barrier: every collection is a full one";
    }

    @Override
    public Set<Capability> capabilities() {
      return CAPABILITIES;
    }
  }
}
