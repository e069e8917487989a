package dev.gleaner.immix;

import static dev.gleaner.api.ObjectLayout.NULL;
import static dev.gleaner.tck.TestHeap.LEFT;
import static dev.gleaner.tck.TestHeap.NODE_BYTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gleaner.api.ConfigurationException;
import dev.gleaner.binding.Collectors;
import dev.gleaner.tck.CollectorConformance;
import dev.gleaner.tck.SizingChecks;
import dev.gleaner.tck.TestHeap;
import dev.gleaner.tck.TestHeap.Root;
import org.junit.jupiter.api.Test;

/** What both Immix collectors do. */
abstract class ImmixChecks extends CollectorConformance implements SizingChecks {
  static final Collectors INSTALLED = Collectors.load(ImmixChecks.class.getClassLoader());

  /** Fills the heap with old nodes, drops all but one in {@code stride}, and counts the rest. */
  private static int fragment(TestHeap h, Root list, int stride) {
    h.fill(list);
    int kept = 0;
    for (int node = list.get(); node != NULL; node = h.mutator.read(node, LEFT), kept++) {
      int next = node;
      for (int i = 0; i < stride && next != NULL; i++) {
        next = h.mutator.read(next, LEFT);
      }
      h.mutator.write(node, LEFT, next);
    }
    return kept;
  }

  private static int length(TestHeap h, Root list) {
    int length = 0;
    for (int node = list.get(); node != NULL; node = h.mutator.read(node, LEFT)) {
      assertThat(h.value(node)).isZero();
      length++;
    }
    return length;
  }

  @Test
  void recoversAHeapInWhichEveryLineHoldsASurvivor() {
    for (int megabytes : new int[] {2, 16}) {
      try (TestHeap h = open(options(megabytes))) {
        Root list = h.root(NULL);
        int kept = fragment(h, list, 4);
        h.bytes((int) (0.55 * h.heap.maxBytes()));
        assertThat(h.counter("blocksDefragmented")).isPositive();
        assertThat(length(h, list)).isEqualTo(kept);
        assertThat(h.statistics().peakCommittedBytes()).isLessThanOrEqualTo(h.heap.maxBytes());
      }
    }
  }

  @Test
  void withoutDefragmentingSuchAHeapStaysFull() {
    try (TestHeap h = open(options(16).collectorOption("defragment", "off"))) {
      fragment(h, h.root(NULL), 4);
      assertThat(h.mutator.allocate(h.bytesType, 4 << 20)).isEqualTo(NULL);
    }
  }

  @Test
  void withoutDefragmentingHolesAreUsedBeforeExhaustion() {
    try (TestHeap h = open(options(16).collectorOption("defragment", "off"))) {
      fragment(h, h.root(NULL), 33);
      assertThat((long) h.fill(h.root(NULL)) * NODE_BYTES).isGreaterThan(8L << 20);
      assertThat(h.counter("blocksDefragmented")).isZero();
    }
  }

  @Test
  void defragmentingGoesAroundPinnedObjects() {
    try (TestHeap h = open(options(16).verify(true))) {
      Root list = h.root(NULL);
      int kept = fragment(h, list, 8);
      int index = 0;
      for (int node = list.get(); index < kept / 4; node = h.mutator.read(node, LEFT)) {
        if (index++ % 50 == 0) {
          h.mutator.pin(node);
        }
      }
      h.bytes(8 << 20);
      assertThat(length(h, list)).isEqualTo(kept);
    }
  }

  @Test
  void refusesAnUnknownSetting() {
    assertThatThrownBy(() -> open(options(8).collectorOption("defragment", "maybe")))
        .isInstanceOf(ConfigurationException.class)
        .hasMessage("option 'defragment' cannot be 'maybe'; choose on or off");
  }
}
