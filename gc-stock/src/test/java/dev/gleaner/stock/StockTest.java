package dev.gleaner.stock;

import static dev.gleaner.api.ObjectLayout.NULL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gleaner.api.CollectorProvider;
import dev.gleaner.binding.Collectors;
import dev.gleaner.tck.CollectorConformance;
import dev.gleaner.tck.SizingChecks;
import dev.gleaner.tck.TestHeap;
import dev.gleaner.tck.TestHeap.Root;
import dev.gleaner.toolkit.TracingCollector;
import org.junit.jupiter.api.Test;

class StockTest extends CollectorConformance implements SizingChecks {
  @Override
  public CollectorProvider provider() {
    return Collectors.load(getClass().getClassLoader()).select("stock");
  }

  @Test
  void neverMovesAnObject() {
    try (TestHeap h = open(options(8).stress(64 << 10).reloadRoots(true))) {
      int[] refs = new int[2_000];
      Root nodes = h.root(h.array(refs.length));
      for (int i = 0; i < refs.length; i++) {
        refs[i] = h.node(i);
        h.setElement(nodes, i, refs[i]);
        h.churn(1_000);
      }
      h.fill(h.root(NULL));
      for (int i = 0; i < refs.length; i++) {
        assertThat(h.element(nodes, i)).isEqualTo(refs[i]);
        assertThat(h.value(refs[i])).isEqualTo(i);
      }
      assertThat(h.statistics().bytesMoved()).hasValue(0);
    }
  }

  @Test
  void aPreserveRegionIsOnlyARoot() {
    try (TestHeap h = open(options(8))) {
      Root list = h.root(NULL);
      for (int i = 0; i < 10_000; i++) {
        h.prepend(list, i);
      }
      h.collectFull();
      long traced = h.counter("objectsTraced");
      h.mutator.preserveBegin(list.get());
      h.collectMinor();
      assertThat(h.counter("objectsTraced")).isEqualTo(traced);
    }
  }

  @Test
  void everySizeGetsTheSmallestCellThatHoldsIt() {
    assertThat(SizeClasses.all().getLast()).isEqualTo(TracingCollector.MAX_SMALL_BYTES);
    for (int bytes = 16; bytes <= TracingCollector.MAX_SMALL_BYTES; bytes += 8) {
      int sizeClass = SizeClasses.of(bytes);
      int allowed = bytes <= 128 ? bytes : bytes <= 2048 ? bytes * 5 / 4 : bytes * 3 / 2;
      assertThat(SizeClasses.cellBytes(sizeClass)).isBetween(bytes, allowed);
      assertThat(sizeClass == 0 ? 0 : SizeClasses.cellBytes(sizeClass - 1)).isLessThan(bytes);
    }
  }
}
