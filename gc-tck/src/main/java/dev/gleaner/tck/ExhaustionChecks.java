package dev.gleaner.tck;

import static dev.gleaner.api.ObjectLayout.NULL;
import static dev.gleaner.tck.TestHeap.ELEMENTS;
import static dev.gleaner.tck.TestHeap.NODE_BYTES;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.gleaner.api.Tail;
import dev.gleaner.tck.TestHeap.Root;
import org.junit.jupiter.api.Test;

/** The heap's limit, and what happens at it. */
public interface ExhaustionChecks extends Checks {
  @Test
  default void absurdRequestsFailPromptlyAndHarmNothing() {
    try (TestHeap h = open(options(8))) {
      int limit = (int) h.heap.maxBytes();
      int longs = h.heap.types().define(ELEMENTS, Tail.LONGS);
      assertEquals(NULL, h.mutator.allocate(h.bytesType, limit + 1));
      assertEquals(NULL, h.mutator.allocate(h.bytesType, limit - ELEMENTS));
      assertEquals(NULL, h.mutator.allocate(longs, Integer.MAX_VALUE));
      assertEquals(NULL, h.mutator.allocate(longs, 1 << 29));
      assertTrue(h.collections() <= 4, h.collections() + " collections");
      assertEquals(1, h.value(h.node(1)));
    }
  }

  @Test
  default void aHeapRecoversFromExhaustionAgainAndAgain() {
    try (TestHeap h = open(options(4))) {
      Root list = h.root(NULL);
      int first = h.fill(list);
      assertTrue((long) first * NODE_BYTES > h.heap.maxBytes() / 3, "only " + first + " fit");
      assertTrue(
          (long) first * NODE_BYTES <= h.heap.maxBytes(),
          first * NODE_BYTES + " live bytes fit, past the limit of " + h.heap.maxBytes());
      for (int round = 0; round < 30; round++) {
        list.set(NULL);
        long before = h.collections();
        int count = h.fill(list);
        assertTrue(count > first * 0.9, count + " nodes fit, where " + first + " did at first");
        assertTrue(h.collections() - before < 20, "exhaustion took too many collections");
      }
      long peak = h.statistics().peakCommittedBytes();
      assertTrue(peak <= h.heap.maxBytes(), "committed " + peak + " bytes, past the limit");
    }
  }

  @Test
  default void memoryFreedBySmallObjectsServesLargeOnesAndBack() {
    try (TestHeap h = open(options(16))) {
      Root root = h.root(NULL);
      int first = h.fill(root);
      root.set(NULL);
      root.set(h.bytes(6 << 20));
      root.set(NULL);
      assertTrue(h.fill(root) > first * 0.9);
      assertTrue(h.statistics().peakCommittedBytes() <= h.heap.maxBytes());
    }
  }

  @Test
  default void largeObjectsOfGrowingSizeAlwaysFindAPlace() {
    try (TestHeap h = open(options(16))) {
      Root buffer = h.root(NULL);
      Root wedges = h.root(h.array(64));
      for (int i = 0; i < 64; i++) {
        buffer.set(h.bytes((i + 1) * 40_000));
        h.setElement(wedges, i, h.bytes(10_000));
      }
      assertTrue(h.statistics().peakCommittedBytes() <= h.heap.maxBytes());
    }
  }

  @Test
  default void allocatedBytesAreCountedExactlyInPauses() {
    try (TestHeap h = open(options(8))) {
      h.churn(1_000_000 * NODE_BYTES);
      h.collectFull();
      assertEquals(1_000_000 * NODE_BYTES, h.statistics().bytesAllocated());
      assertTrue(h.statistics().usedBytes() < 1 << 20, "garbage counts as used");
    }
  }
}
