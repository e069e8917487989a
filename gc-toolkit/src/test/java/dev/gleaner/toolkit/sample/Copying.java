package dev.gleaner.toolkit.sample;

import dev.gleaner.api.Allocation;
import dev.gleaner.api.Binding;
import dev.gleaner.api.Capability;
import dev.gleaner.api.Collector;
import dev.gleaner.api.CollectorConfig;
import dev.gleaner.api.CollectorProvider;
import dev.gleaner.api.MutatorThread;
import dev.gleaner.toolkit.BlockSpace;
import dev.gleaner.toolkit.Cycle;
import dev.gleaner.toolkit.EvacuationPolicy;
import dev.gleaner.toolkit.TracingCollector;
import dev.gleaner.toolkit.TracingMutator;
import java.util.BitSet;
import java.util.Set;

/** The least {@link TracingCollector} that uses all of it: generations, pins and copying. */
public final class Copying implements CollectorProvider {
  public static final Copying GENERATIONAL = new Copying();

  @Override
  public String name() {
    return "copying";
  }

  @Override
  public Set<Capability> capabilities() {
    return Set.of(
        Capability.MOVES, Capability.GENERATIONAL, Capability.PINS, Capability.PINS_TRANSITIVELY);
  }

  @Override
  public int spiVersion() {
    return SPI_VERSION;
  }

  @Override
  public String description() {
    return "Copies every survivor";
  }

  @Override
  public Collector create(CollectorConfig config, Binding binding) {
    BlockSpace space = new BlockSpace(config, 32 << 10, 0);
    return new TracingCollector(this, config, binding, space, true, Copying::everyBlock) {
      @Override
      public Allocation allocation() {
        return new Allocation.Bump(MAX_SMALL_BYTES);
      }

      @Override
      protected TracingMutator newMutator(MutatorThread thread) {
        return new Bumper(this, thread, space);
      }
    };
  }

  private static final class Bumper extends TracingMutator {
    private final BlockSpace space;

    Bumper(TracingCollector collector, MutatorThread thread, BlockSpace space) {
      super(collector, thread, 1);
      this.space = space;
    }

    @Override
    protected long allocateSmall(int bytes) {
      long object = bump(0, bytes);
      int block = object == 0 ? space.acquire() : BlockSpace.NO_BLOCK;
      if (block == BlockSpace.NO_BLOCK) {
        return object;
      }
      refill(0, space.address(block), space.address(block + 1));
      return bump(0, bytes);
    }
  }

  private static BitSet everyBlock(Cycle cycle, EvacuationPolicy.Survivors survivors) {
    BitSet blocks = new BitSet();
    for (int block = survivors.nextBlock(0); block >= 0; block = survivors.nextBlock(block + 1)) {
      blocks.set(block);
    }
    return blocks;
  }
}
