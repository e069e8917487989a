package dev.gleaner.toolkit;

import static dev.gleaner.api.ObjectLayout.NULL;
import static dev.gleaner.tck.TestHeap.ELEMENTS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gleaner.api.Tail;
import dev.gleaner.binding.HeapOptions;
import dev.gleaner.tck.TestHeap;
import dev.gleaner.tck.TestHeap.Root;
import dev.gleaner.toolkit.sample.Copying;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** How much work a trace does, and who does it. */
class TraceTest {
  private static TestHeap open(int threads) {
    return new TestHeap(
        Copying.GENERATIONAL,
        new HeapOptions().minBytes(1 << 29).maxBytes(1 << 29).threads(threads));
  }

  private static Root oldArray(TestHeap h, int length) {
    Root array = h.root(h.array(length));
    h.collectFull();
    return array;
  }

  private static long slotsScannedByMinor(TestHeap h) {
    long before = h.counter("arraySlotsScanned");
    h.collectMinor();
    return h.counter("arraySlotsScanned") - before;
  }

  @Test
  void aStoreIntoAHugeOldArrayRescansOneCard() {
    try (TestHeap h = open(1)) {
      Root array = oldArray(h, 10_000_000);
      h.setElement(array, 9_999_999, h.node(1));
      assertThat(slotsScannedByMinor(h)).isBetween(1L, 64L);
      h.setElement(array, 5, h.element(array, 9_999_999));
      assertThat(slotsScannedByMinor(h)).as("after storing an old object").isZero();
      assertThat(h.value(h.element(array, 5))).isEqualTo(1);
    }
  }

  @Test
  void aHugeArrayFilledTwiceIsRememberedOnce() {
    try (TestHeap h = open(2)) {
      int length = 1 << 20;
      Root array = oldArray(h, length);
      for (int i = 0; i < 2 * length; i++) {
        h.setElement(array, i % length, h.node(i));
      }
      assertThat(slotsScannedByMinor(h)).isEqualTo(length);
      assertThat(h.counter("rememberedEntries")).isEqualTo(length / 64);
    }
  }

  @Test
  void aCopyIntoAHugeOldArrayRescansWhatItWrote() {
    try (TestHeap h = open(1)) {
      Root array = oldArray(h, 1_000_000);
      Root source = h.root(h.array(200));
      h.setElement(source, 199, h.node(7));
      h.mutator.copy(source.get(), ELEMENTS, array.get(), ELEMENTS + 4 * 1_000, 200);
      source.set(NULL);
      assertThat(slotsScannedByMinor(h)).isBetween(200L, 320L);
      assertThat(h.value(h.element(array, 1_199))).isEqualTo(7);
    }
  }

  @Test
  void aHugeArrayIsSharedAmongWorkersAndEachSlotScannedOnce() {
    try (TestHeap h = open(4)) {
      int length = 5_000_000;
      Root array = h.root(h.array(length));
      for (int i = 0; i < length; i += 4) {
        h.setElement(array, i, h.node(i));
      }
      // On a busy machine the workers may sleep through a whole trace.
      int traces = 0;
      for (; traces < 50 && h.counter("arraySlotsScannedByWorkers") == 0; traces++) {
        h.collectFull();
      }
      assertThat(h.counter("arraySlotsScannedByWorkers")).isPositive();
      assertThat(h.counter("arraySlotsScanned")).isEqualTo((long) traces * length);
    }
  }

  @Test
  void aSmallPauseWakesNoWorkerAndSkipsOldData() {
    try (TestHeap h = open(4)) {
      Root list = h.root(NULL);
      for (int i = 0; i < 100_000; i++) {
        h.prepend(list, i);
      }
      h.collectFull();
      long traced = h.counter("objectsTraced");
      for (int i = 0; i < 500; i++) {
        h.root(h.node(i));
      }
      h.collectMinor();
      assertThat(h.counter("objectsTraced") - traced).isEqualTo(500);
      assertThat(h.counter("parallelPhases")).isZero();
    }
  }

  @Test
  void aGraphThatFloodsTheStackTakesBoundedSideMemory() {
    try (TestHeap h = open(1)) {
      int[] slots = IntStream.range(2, 122).map(i -> 4 * i).toArray();
      int wide = h.heap.types().define(488, Tail.NONE, slots);
      int link = slots[0];
      // The link is scanned last and so followed first, while many of its 119 siblings pile up.
      Root comb = h.root(NULL);
      for (int i = 0; i < 10_000; i++) {
        int spine = h.mutator.allocate(wide);
        h.mutator.write(spine, link, comb.get());
        comb.set(spine);
        for (int slot = link + 4; slot < 488; slot += 4) {
          int tooth = h.node(slot);
          h.mutator.write(comb.get(), slot, tooth);
        }
      }
      int region = h.mutator.preserveBegin(comb.get());
      h.collectMinor();
      h.mutator.preserveEnd(region);
      assertThat(h.statistics().bytesMoved()).hasValue(0);
      h.collectFull();
      assertThat(h.counter("objectsTraced")).isEqualTo(2 * 10_000 * 120);
      assertThat(h.counter("peakQueuedItems")).isBetween(1L << 17, (1L << 17) + 2048);
    }
  }
}
