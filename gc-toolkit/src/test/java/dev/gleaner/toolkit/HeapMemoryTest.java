package dev.gleaner.toolkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gleaner.api.Memory;
import dev.gleaner.api.ObjectLayout;
import dev.gleaner.binding.HeapOptions;
import dev.gleaner.tck.RandomRun;
import dev.gleaner.tck.TestHeap;
import dev.gleaner.toolkit.HeapMemory.Run;
import dev.gleaner.toolkit.sample.Copying;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class HeapMemoryTest {
  private static final int BLOCK_SHIFT = 15;

  @Test
  void heapsShareTheLowAddressesWhileTheyLast() {
    try (AddressSpace first = new AddressSpace(8 << 20);
        AddressSpace second = new AddressSpace(8 << 20)) {
      assertThat(first.base).isZero();
      assertThat(second.base).isZero();
      assertThat(second.end).isLessThanOrEqualTo(first.start);
    }
  }

  @Test
  void aHeapThatDoesNotFitLowWorksWithABase() {
    HeapOptions options = new HeapOptions().maxBytes(ObjectLayout.ADDRESSABLE_BYTES);
    try (var _ = new AddressSpace(2 << 20);
        TestHeap h = new TestHeap(Copying.GENERATIONAL, options)) {
      assertThat(h.heap.fastPaths().base()).isNotZero();
      assertThat(h.bytes(10_000)).as("a reference at the very top").isGreaterThan(1 << 30);
      RandomRun.check(Copying.GENERATIONAL, options.verify(true), 1, 2, 2, 5_000);
    }
  }

  @Test
  void closingGivesTheAddressesBack() {
    for (int i = 0; i < 1_000; i++) {
      try (AddressSpace range = new AddressSpace(256 << 20)) {
        assertThat(range.base).isZero();
      }
    }
  }

  @Test
  void blocksAndLargeObjectsTakeTurnsAtTheWholeRange() {
    long max = ObjectLayout.ADDRESSABLE_BYTES;
    try (HeapMemory memory = new HeapMemory(max, BLOCK_SHIFT)) {
      int largePages = (int) (max / 4 * 3 / Memory.pageSize());
      Run large = memory.acquire(memory.largePages, largePages, max);
      assertThat(memory.acquire(memory.blocks, memory.maxBlocks() / 2, max)).isNull();
      memory.freeLarge(large);
      assertThat(memory.acquire(memory.blocks, memory.maxBlocks() / 2, max)).isNotNull();
      memory.retainBlocks(new BitSet());
      assertThat(memory.acquire(memory.largePages, largePages, max).address())
          .isEqualTo(large.address());
    }
  }

  @Test
  void runsNeverOverlapAndFitWheneverTheBudgetAllows() {
    long max = 4 << 20;
    Random random = new Random(1);
    try (HeapMemory memory = new HeapMemory(max, BLOCK_SHIFT)) {
      List<Run> runs = new ArrayList<>();
      BitSet taken = new BitSet();
      for (int step = 0; step < 20_000; step++) {
        int pages = 1 + random.nextInt(random.nextBoolean() ? 8 : 300);
        boolean fits = memory.usedBytes() + memory.largePages.bytes(pages) <= max;
        Run run = memory.acquire(memory.largePages, pages, max);
        assertThat(run != null).isEqualTo(fits);
        if (fits) {
          assertThat(taken.get(run.first(), run.first() + pages).isEmpty()).isTrue();
          assertThat(!run.zero() || Memory.getByte(run.address()) == 0).isTrue();
          Memory.putByte(run.address(), (byte) 1);
          taken.set(run.first(), run.first() + pages);
          runs.add(run);
        }
        while (!runs.isEmpty() && random.nextInt(fits ? 3 : 5) < (fits ? 1 : 4)) {
          Run freed = runs.remove(random.nextInt(runs.size()));
          assertThat(Memory.getByte(freed.address())).as("a page in use was trimmed").isOne();
          taken.clear(freed.first(), freed.first() + freed.pages());
          memory.freeLarge(freed);
        }
      }
      assertThat(memory.peakCommittedBytes()).isLessThanOrEqualTo(max);
    }
  }
}
