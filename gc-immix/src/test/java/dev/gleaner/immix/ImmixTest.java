package dev.gleaner.immix;

import static dev.gleaner.api.ObjectLayout.NULL;
import static dev.gleaner.tck.TestHeap.NODE_BYTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gleaner.api.CollectorProvider;
import dev.gleaner.tck.TestHeap;
import dev.gleaner.tck.TestHeap.Root;
import org.junit.jupiter.api.Test;

class ImmixTest extends ImmixChecks {
  @Override
  public CollectorProvider provider() {
    return INSTALLED.select("immix");
  }

  @Test
  void copiesScatteredSurvivors() {
    try (TestHeap h = open(options(32))) {
      Root list = h.root(NULL);
      int count = 300_000;
      for (int i = 0; i < count; i++) {
        h.prepend(list, i);
        h.churn(20 * NODE_BYTES);
      }
      assertThat(h.statistics().bytesMoved().getAsLong()).isGreaterThan(count * NODE_BYTES / 2);
      h.assertCountsDown(list, count);
    }
  }

  @Test
  void marksDenseSurvivorsInPlace() {
    try (TestHeap h = open(options(32))) {
      Root list = h.root(NULL);
      int count = 300_000;
      for (int i = 0; i < count; i++) {
        h.prepend(list, i);
        h.churn(i % 50_000 == 0 ? 32 << 20 : 0);
      }
      assertThat(h.statistics().bytesMoved().getAsLong()).isLessThan(count * NODE_BYTES / 4);
      h.assertCountsDown(list, count);
    }
  }

  @Test
  void minorCollectionsWithFewSurvivorsShareABlock() {
    try (TestHeap h = open(options(8))) {
      Root list = h.root(NULL);
      for (int i = 0; i < 1_000; i++) {
        h.prepend(list, i);
        h.collectMinor();
      }
      assertThat(h.statistics().peakCommittedBytes()).isLessThan(4L * LineSpace.BLOCK_BYTES);
      h.assertCountsDown(list, 1_000);
    }
  }
}
