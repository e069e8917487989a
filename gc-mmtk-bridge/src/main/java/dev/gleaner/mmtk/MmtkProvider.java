package dev.gleaner.mmtk;

import dev.gleaner.api.Binding;
import dev.gleaner.api.Capability;
import dev.gleaner.api.Collector;
import dev.gleaner.api.CollectorConfig;
import dev.gleaner.api.CollectorOption;
import dev.gleaner.api.CollectorProvider;
import dev.gleaner.api.ConfigurationException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Provides {@code mmtk:<Plan>}. A service needs a class of its own, so each plan has one. */
public abstract sealed class MmtkProvider implements CollectorProvider {
  private static volatile @Nullable Plan opened;

  private final Plan plan;

  private MmtkProvider(Plan plan) {
    this.plan = plan;
  }

  @Override
  public int spiVersion() {
    return SPI_VERSION;
  }

  @Override
  public String name() {
    return plan.collectorName();
  }

  @Override
  public String description() {
    return "MMTk: " + plan.description;
  }

  @Override
  public Set<Capability> capabilities() {
    return plan.capabilities;
  }

  @Override
  public List<CollectorOption> options() {
    return Options.declaredBy(plan);
  }

  @Override
  public Optional<String> whyUnavailable() {
    Plan first = opened;
    if (first != null) {
      return Optional.of(
          "MMTk allows one heap a process, and this one has opened " + first.collectorName());
    }
    return Library.whyUnavailable();
  }

  @Override
  public Collector create(CollectorConfig config, Binding binding) {
    synchronized (MmtkProvider.class) {
      Optional<String> why = whyUnavailable();
      if (why.isPresent()) {
        throw new ConfigurationException("collector '" + name() + "' is unavailable: " + why.get());
      }
      Collector collector = new MmtkCollector(plan, config, binding);
      opened = plan;
      return collector;
    }
  }

  /** Provides {@code mmtk:NoGC}. */
  public static final class NoGc extends MmtkProvider {
    public NoGc() {
      super(Plan.NO_GC);
    }
  }

  /** Provides {@code mmtk:SemiSpace}. */
  public static final class SemiSpace extends MmtkProvider {
    public SemiSpace() {
      super(Plan.SEMI_SPACE);
    }
  }

  /** Provides {@code mmtk:GenCopy}. */
  public static final class GenCopy extends MmtkProvider {
    public GenCopy() {
      super(Plan.GEN_COPY);
    }
  }

  /** Provides {@code mmtk:GenImmix}. */
  public static final class GenImmix extends MmtkProvider {
    public GenImmix() {
      super(Plan.GEN_IMMIX);
    }
  }

  /** Provides {@code mmtk:MarkSweep}. */
  public static final class MarkSweep extends MmtkProvider {
    public MarkSweep() {
      super(Plan.MARK_SWEEP);
    }
  }

  /** Provides {@code mmtk:PageProtect}. */
  public static final class PageProtect extends MmtkProvider {
    public PageProtect() {
      super(Plan.PAGE_PROTECT);
    }
  }

  /** Provides {@code mmtk:Immix}. */
  public static final class Immix extends MmtkProvider {
    public Immix() {
      super(Plan.IMMIX);
    }
  }

  /** Provides {@code mmtk:StickyImmix}. */
  public static final class StickyImmix extends MmtkProvider {
    public StickyImmix() {
      super(Plan.STICKY_IMMIX);
    }
  }

  /** Provides {@code mmtk:ConcurrentImmix}. */
  public static final class ConcurrentImmix extends MmtkProvider {
    public ConcurrentImmix() {
      super(Plan.CONCURRENT_IMMIX);
    }
  }

  /** Provides {@code mmtk:MarkCompact}. */
  public static final class MarkCompact extends MmtkProvider {
    public MarkCompact() {
      super(Plan.MARK_COMPACT);
    }
  }

  /** Provides {@code mmtk:Compressor}. */
  public static final class Compressor extends MmtkProvider {
    public Compressor() {
      super(Plan.COMPRESSOR);
    }
  }
}
