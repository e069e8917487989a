package dev.gleaner.mmtk;

import static dev.gleaner.api.ObjectLayout.NULL;
import static dev.gleaner.tck.TestHeap.LEFT;
import static dev.gleaner.tck.TestHeap.NODE_BYTES;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gleaner.api.Cause;
import dev.gleaner.api.CollectionRequest;
import dev.gleaner.api.CollectorProvider;
import dev.gleaner.api.ConfigurationException;
import dev.gleaner.api.Memory;
import dev.gleaner.binding.Heap;
import dev.gleaner.binding.HeapFailure;
import dev.gleaner.binding.HeapOptions;
import dev.gleaner.binding.Mutator;
import dev.gleaner.binding.WeakTable;
import dev.gleaner.binding.WeakTable.Strength;
import dev.gleaner.tck.Checks;
import dev.gleaner.tck.RandomRun;
import dev.gleaner.tck.TestHeap;
import dev.gleaner.tck.TestHeap.Root;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What is particular to MMTk. As {@link Checks}, each test has a process of its own. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class BridgeTest implements Checks, NeedsLibrary {
  private static final CollectionRequest MARKING_PAUSE =
      new CollectionRequest(Cause.STRESS, false, false);

  @Override
  public CollectorProvider provider() {
    return new MmtkProvider.StickyImmix();
  }

  @Test
  void aSecondHeapIsRefusedWithTheReason() {
    open(options(8)).close();
    assertThatThrownBy(() -> Heap.open(new MmtkProvider.SemiSpace(), options(8)))
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContainingAll("'mmtk:SemiSpace'", "one heap a process", "mmtk:StickyImmix");
  }

  @Test
  void badSettingsAreRefusedAndUseNothingUp() {
    assertRefused(options(8).collectorOption("nursery", "4k"), "from 1m to the heap's 8m");
    assertRefused(options(8).collectorOption("nursery", "9m"), "from 1m to the heap's 8m");
    assertRefused(options(8).collectorOption("nursery", "big"), "not a size");
    assertRefused(options(8).collectorOption("defragment", "true"), "auto or always");
    assertRefused(options(8).collectorOption("copy-reserve", ""), "on or off");
    assertRefused(options(9 << 10), "at most 8g");
    try (TestHeap h = open(options(64).collectorOption("nursery", "1m"))) {
      h.churn(32 << 20);
      assertThat(h.collections()).isBetween(28L, 36L);
    }
  }

  private void assertRefused(HeapOptions options, String advice) {
    assertThatThrownBy(() -> open(options))
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContaining(advice);
  }

  @Test
  void aPlanThatCannotPinSaysSo() {
    try (TestHeap h = new TestHeap(new MmtkProvider.GenImmix(), options(8))) {
      int node = h.node(1);
      assertThatThrownBy(() -> h.mutator.pin(node)).hasMessageContaining("'mmtk:GenImmix' cannot");
      assertThatThrownBy(() -> h.mutator.preserveBegin(node))
          .hasMessageContaining("'mmtk:GenImmix' cannot");
    }
  }

  @Test
  void noGcFillsItsLimitAndKeepsEverything() {
    try (TestHeap h = new TestHeap(new MmtkProvider.NoGc(), options(8))) {
      assertThat(h.mutator.allocate(h.bytesType, (8 << 20) - 16)).isEqualTo(NULL);
      Root kept = h.root(h.node(7));
      h.collectFull();
      assertThat((long) h.fill(h.root(NULL)) * NODE_BYTES).isBetween(7L << 20, 8L << 20);
      assertThat(h.value(kept.get())).isEqualTo(7);
      assertThat(h.collections()).isZero();
    }
  }

  @Test
  void pageProtectMatchesTheModel() {
    RandomRun.check(new MmtkProvider.PageProtect(), options(96).verify(true), 1, 2, 4, 3_000);
  }

  @Test
  void pageProtectStaysWithinTheMappingsThatTheKernelAllows() {
    try (TestHeap h = new TestHeap(new MmtkProvider.PageProtect(), options(512))) {
      Root list = h.root(NULL);
      for (int node; (node = h.mutator.allocate(h.nodeType)) != NULL; ) {
        h.link(list, node);
        h.mutator.allocate(h.nodeType);
      }
      assertThat(h.collections()).isPositive();
    }
  }

  @Test
  void aHeapTooLargeForARangeASpaceStillHasABaseOfZero() {
    try (TestHeap h = new TestHeap(new MmtkProvider.GenImmix(), options(8 << 10))) {
      assertThat(h.heap.fastPaths().base()).isZero();
      assertGrowsOnlyWithItsData(h);
    }
  }

  @Test
  @SuppressWarnings("restricted")
  void aHeapGoesElsewhereWhenLowAddressesAreTaken() throws Throwable {
    FunctionDescriptor shape =
        FunctionDescriptor.of(
            JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG);
    Linker linker = Linker.nativeLinker();
    long privateAnonymous = 0x22;
    linker
        .downcallHandle(linker.defaultLookup().findOrThrow("mmap"), shape)
        .invoke(3L << 30, 4096L, 0L, privateAnonymous, -1L, 0L);
    try (TestHeap h = open(options(1024).verify(true))) {
      assertThat(h.heap.fastPaths().base()).isPositive();
      assertGrowsOnlyWithItsData(h);
    }
  }

  private static void assertGrowsOnlyWithItsData(TestHeap h) {
    Root list = h.root(NULL);
    for (int i = 0; i < 1_000; i++) {
      h.prepend(list, i);
      h.churn(200_000);
    }
    assertThat(h.statistics().peakCommittedBytes()).isLessThan(80 << 20);
    h.bytes(300 << 20);
    h.assertCountsDown(list, 1_000);
  }

  @Test
  void arraysOfRisingSizeDoNotUseUpTheAddresses() {
    try (TestHeap h = open(options(512))) {
      Root buffer = h.root(NULL);
      for (int megabytes = 4; megabytes <= 144; megabytes += 4) {
        buffer.set(h.bytes(megabytes << 20));
      }
      assertThat(h.statistics().peakCommittedBytes()).isLessThanOrEqualTo(h.heap.maxBytes());
    }
  }

  @Test
  void aRangeTooFragmentedForAnArrayIsAnExhaustedHeap() {
    try (TestHeap h = open(options(1024))) {
      // Each wedge goes behind its array, and no later array fits the hole in front of one.
      int megabytes = 280;
      for (int array; (array = h.mutator.allocate(h.bytesType, megabytes << 20)) != NULL; ) {
        Root held = h.root(array);
        for (int i = 0; i < 8; i++) {
          h.root(h.bytes(20_000));
        }
        held.set(NULL);
        megabytes++;
      }
      assertThat(megabytes).as("the size that was refused").isBetween(285, 400);
      assertThat(h.value(h.node(1))).isEqualTo(1);
    }
  }

  @Test
  void theSmallestHeapBearsTheMostWorkers() {
    try (TestHeap h = new TestHeap(new MmtkProvider.GenCopy(), options(2).threads(256))) {
      Root list = h.root(NULL);
      assertThat(h.fill(list)).isPositive();
      list.set(NULL);
      h.churn(4 << 20);
    }
  }

  @Test
  void aMinorCollectionKnowsWhichLargeObjectsDied() {
    try (TestHeap h = open(options(8))) {
      WeakTable table = h.heap.weakTable();
      Root kept = h.root(h.bytes(100_000));
      int live = table.add(Strength.WEAK, kept.get(), NULL, false);
      int dead = table.add(Strength.WEAK, h.bytes(100_000), NULL, false);
      h.collectMinor();
      assertThat(h.heap.statistics().fullCollections()).isZero();
      assertThat(table.referent(h.mutator, live)).isEqualTo(kept.get());
      assertThat(table.referent(h.mutator, dead)).isEqualTo(NULL);
    }
  }

  @Test
  void aRequestThatCannotFitFailsWhileOthersSucceed() {
    try (TestHeap h = open(options(16))) {
      h.root(h.bytes(8 << 20));
      AtomicBoolean done = new AtomicBoolean();
      CompletableFuture<Void> other =
          CompletableFuture.runAsync(
              () -> {
                try (Mutator mutator = new Mutator(h.heap)) {
                  while (!done.get()) {
                    assertThat(mutator.allocate(h.nodeType)).isPositive();
                  }
                }
              });
      for (int i = 0; i < 50; i++) {
        assertThat(h.mutator.allocate(h.bytesType, 9 << 20)).isEqualTo(NULL);
      }
      done.set(true);
      h.mutator.enterSafeRegion();
      other.join();
    }
  }

  @Test
  void concurrentMarkingKeepsWhatAWeakReferenceGaveOut() {
    try (TestHeap h = new TestHeap(new MmtkProvider.ConcurrentImmix(), options(8))) {
      WeakTable table = h.heap.weakTable();
      int read = table.add(Strength.WEAK, h.node(1), NULL, false);
      int unread = table.add(Strength.WEAK, h.node(2), NULL, false);
      h.mutator.collect(MARKING_PAUSE);
      assertThat(h.heap.statistics().fullCollections()).isZero();
      Root taken = h.root(table.referent(h.mutator, read));
      h.mutator.collect(MARKING_PAUSE);
      assertThat(table.referent(h.mutator, read)).isEqualTo(taken.get());
      assertThat(table.referent(h.mutator, unread)).isEqualTo(NULL);
    }
  }

  @Test
  void closingWaitsForConcurrentMarking() throws InterruptedException {
    try (TestHeap h = new TestHeap(new MmtkProvider.ConcurrentImmix(), options(256))) {
      Root list = h.root(NULL);
      for (int i = 0; i < 1_000_000; i++) {
        h.prepend(list, i);
      }
      h.mutator.collect(MARKING_PAUSE);
    }
    // A worker that still read the freed type table would end the process meanwhile.
    Thread.sleep(100);
    assertThat(Native.END_MARKING.call()).isZero();
  }

  @Test
  void aFailureOnAWorkerReachesTheMutator() {
    try (TestHeap h = open(options(8).verify(true))) {
      Root node = h.root(h.node(1));
      Memory.putInt(h.mutator.address(node.get()) + LEFT, 1);
      assertThatThrownBy(h::collectFull)
          .isInstanceOf(HeapFailure.class)
          .hasMessageContaining("outside the heap");
    }
  }
}
