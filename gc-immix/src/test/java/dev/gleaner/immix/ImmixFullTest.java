package dev.gleaner.immix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gleaner.api.CollectorProvider;
import dev.gleaner.api.WriteBarrier;
import dev.gleaner.tck.TestHeap;
import org.junit.jupiter.api.Test;

class ImmixFullTest extends ImmixChecks {
  @Override
  public CollectorProvider provider() {
    return INSTALLED.select("immix-full");
  }

  @Test
  void hasNoBarrierAndOnlyFullCollections() {
    try (TestHeap h = open(options(8))) {
      h.churn(32 << 20);
      h.collectMinor();
      assertThat(h.heap.fastPaths().barrier()).isInstanceOf(WriteBarrier.None.class);
      assertThat(h.heap.statistics().fullCollections()).isEqualTo(h.collections());
    }
  }
}
