package dev.gleaner.mmtk;

import dev.gleaner.api.CollectorProvider;
import dev.gleaner.binding.HeapOptions;
import dev.gleaner.tck.CollectorConformance;

/**
 * The conformance kit on each plan. NoGC frees nothing and PageProtect spends a page on an object,
 * so neither can pass it; {@link BridgeTest} has what they can.
 */
abstract class ConformanceTest extends CollectorConformance implements NeedsLibrary {
  private final CollectorProvider provider;

  ConformanceTest(CollectorProvider provider) {
    this.provider = provider;
  }

  @Override
  public CollectorProvider provider() {
    return provider;
  }

  /** The kit asks single collections to move everything, and MMTk can do so only for all. */
  @Override
  public HeapOptions options(int maxMegabytes) {
    HeapOptions options = super.options(maxMegabytes);
    return provider.name().endsWith("Immix")
        ? options.collectorOption("defragment", "always")
        : options;
  }

  static class SemiSpace extends ConformanceTest {
    SemiSpace() {
      super(new MmtkProvider.SemiSpace());
    }
  }

  static class GenCopy extends ConformanceTest {
    GenCopy() {
      super(new MmtkProvider.GenCopy());
    }
  }

  static class GenImmix extends ConformanceTest {
    GenImmix() {
      super(new MmtkProvider.GenImmix());
    }
  }

  static class MarkSweep extends ConformanceTest {
    MarkSweep() {
      super(new MmtkProvider.MarkSweep());
    }
  }

  static class Immix extends ConformanceTest {
    Immix() {
      super(new MmtkProvider.Immix());
    }
  }

  static class StickyImmix extends ConformanceTest {
    StickyImmix() {
      super(new MmtkProvider.StickyImmix());
    }
  }

  static class ConcurrentImmix extends ConformanceTest {
    ConcurrentImmix() {
      super(new MmtkProvider.ConcurrentImmix());
    }
  }

  static class MarkCompact extends ConformanceTest {
    MarkCompact() {
      super(new MmtkProvider.MarkCompact());
    }
  }

  static class Compressor extends ConformanceTest {
    Compressor() {
      super(new MmtkProvider.Compressor());
    }
  }
}
