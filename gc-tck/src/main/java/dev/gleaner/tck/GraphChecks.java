package dev.gleaner.tck;

import static dev.gleaner.api.ObjectLayout.NULL;
import static dev.gleaner.tck.TestHeap.LEFT;
import static dev.gleaner.tck.TestHeap.RIGHT;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.gleaner.api.Capability;
import dev.gleaner.binding.Mutator;
import dev.gleaner.tck.TestHeap.Root;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Shapes of graph that strain a trace or a barrier. */
public interface GraphChecks extends Checks {
  @Test
  default void aVeryLongChainOverflowsNoStack() {
    try (TestHeap h = open(options(96))) {
      int length = 1_000_000;
      Root chain = h.root(NULL);
      for (int i = 0; i < length; i++) {
        h.prepend(chain, i);
        h.mutator.write(chain.get(), RIGHT, h.mutator.read(chain.get(), LEFT));
      }
      h.collectFull();
      if (has(Capability.PINS_TRANSITIVELY)) {
        int region = h.mutator.preserveBegin(chain.get());
        h.collectMinor();
        h.collectFull();
        h.mutator.preserveEnd(region);
      }
      h.assertCountsDown(chain, length);
    }
  }

  @Test
  default void aHugeOldArrayKeepsTheYoungObjectsStoredInIt() {
    try (TestHeap h = open(options(96))) {
      int length = 500_000;
      Root array = h.root(h.array(length));
      h.collectFull();
      for (int stride : new int[] {1, 7, 10_007}) {
        for (int i = length - 1; i >= 0; i -= stride) {
          h.setElement(array, i, h.node(i));
        }
        h.collectMinor();
      }
      h.churn(16 << 20);
      for (int i = 0; i < length; i++) {
        assertEquals(i, h.value(h.element(array, i)));
      }
    }
  }

  @Test
  default void allReferrersOfAnObjectAgreeOnItsAddress() {
    try (TestHeap h = open(options(16))) {
      int count = 10_000;
      Root[] referrers = new Root[64];
      for (int i = 0; i < referrers.length; i++) {
        referrers[i] = h.root(h.array(count));
      }
      for (int i = 0; i < count; i++) {
        int node = h.node(i);
        for (Root array : referrers) {
          h.setElement(array, i, node);
        }
      }
      // The later rounds run with less and less room to copy into.
      Root ballast = h.root(NULL);
      for (int round = 0; round < 8; round++) {
        h.collectFull();
        for (int i = 0; i < count; i++) {
          assertEquals(i, h.value(h.element(referrers[0], i)));
          for (Root array : referrers) {
            h.assertRef(h.element(referrers[0], i), h.element(array, i), "two referrers disagree");
          }
        }
        if (round == 3) {
          h.fill(ballast);
        }
        for (int i = 0; i < 2_000 && ballast.get() != NULL; i++) {
          ballast.set(h.mutator.read(ballast.get(), LEFT));
        }
      }
    }
  }

  @Test
  default void whatADetachedMutatorStoredIsRemembered() {
    try (TestHeap h = open(options(8).verify(true))) {
      Root old = h.root(h.node(1));
      h.collectFull();
      h.mutator.enterSafeRegion();
      CompletableFuture.runAsync(
              () -> {
                try (Mutator visitor = new Mutator(h.heap)) {
                  int young = visitor.allocate(h.nodeType);
                  visitor.write(old.get(), LEFT, young);
                }
              })
          .join();
      h.mutator.leaveSafeRegion();
      h.collectMinor();
      assertEquals(0, h.value(h.mutator.read(old.get(), LEFT)));
    }
  }
}
