package dev.gleaner.tck;

import static dev.gleaner.api.ObjectLayout.NULL;
import static dev.gleaner.tck.TestHeap.ELEMENTS;
import static dev.gleaner.tck.TestHeap.LEFT;
import static dev.gleaner.tck.TestHeap.NODE_BYTES;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.gleaner.api.Capability;
import dev.gleaner.api.Memory;
import dev.gleaner.api.Tail;
import dev.gleaner.tck.TestHeap.Root;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/**
 * What the SPI does not demand but a general-purpose collector should do: grow and shrink untuned,
 * and use nearly all of its limit. A test class that implements this gets these checks too.
 */
public interface SizingChecks extends Checks {
  private static void build(TestHeap h, Root list, long totalBytes, int objectBytes) {
    int type = h.heap.types().define(objectBytes, Tail.NONE, LEFT);
    for (long built = 0; built < totalBytes; built += objectBytes) {
      int object = h.mutator.allocate(type);
      long last = h.mutator.address(object) + objectBytes - Long.BYTES;
      assertEquals(0, Memory.getLong(last), "new memory is not zero");
      Memory.fill(h.mutator.address(object) + ELEMENTS, objectBytes - ELEMENTS, (byte) 1);
      h.link(list, object);
    }
  }

  private static long residentBytes() throws IOException {
    String pages = Files.readString(Path.of("/proc/self/statm")).split(" ", -1)[1];
    return Long.parseLong(pages) * Memory.pageSize();
  }

  @Test
  default void aGrowingHeapNeedsFewFullCollections() {
    try (TestHeap h = open(options(2048).minBytes(1 << 20))) {
      build(h, h.root(NULL), 512 << 20, 1024);
      assertTrue(h.collections() <= 12, h.collections() + " collections");
      assertTrue(h.heap.statistics().fullCollections() <= 4);
    }
  }

  @Test
  default void freedMemoryGoesBackToTheSystem() throws IOException {
    try (TestHeap h = open(options(2048))) {
      Root list = h.root(NULL);
      for (int objectBytes : new int[] {1024, 1 << 20, 1024}) {
        build(h, list, 320 << 20, objectBytes);
        long resident = residentBytes();
        list.set(NULL);
        h.mutator.collect();
        assertTrue(h.statistics().committedBytes() < 96 << 20, "still committed");
        assertTrue(resident - residentBytes() > 200 << 20, "still resident");
      }
    }
  }

  @Test
  default void garbageAloneDoesNotGrowAHeapToItsLimit() {
    try (TestHeap h = open(options(6 << 10))) {
      assertTrue(h.statistics().committedBytes() < 1 << 20);
      for (int i = 0; i < 10_000; i++) {
        h.bytes(i % 2 == 0 ? 4_000 : 100_000);
      }
      assertTrue(h.statistics().peakCommittedBytes() < 160 << 20);
    }
  }

  @Test
  default void youngSurvivorsMayFillMostOfTheLimit() {
    try (TestHeap h = open(options(32))) {
      int count = (int) (0.9 * h.heap.maxBytes() / NODE_BYTES);
      Root list = h.root(NULL);
      for (int i = 0; i < count; i++) {
        h.prepend(list, i);
      }
      h.collectMinor();
      h.churn(16 << 20);
      h.assertCountsDown(list, count);
      assertTrue(h.statistics().peakCommittedBytes() <= h.heap.maxBytes());
    }
  }

  @Test
  default void holesBetweenPinnedObjectsAreUsedBeforeExhaustion() {
    assume(Capability.PINS);
    try (TestHeap h = open(options(8))) {
      for (long i = 0; i < h.heap.maxBytes() / NODE_BYTES; i++) {
        int node = h.node(i);
        if (i % 33 == 0) {
          h.mutator.pin(node);
        }
      }
      long filled = (long) h.fill(h.root(NULL)) * NODE_BYTES;
      assertTrue(filled > 0.5 * h.heap.maxBytes(), "only " + filled + " more bytes fit");
    }
  }

  @Test
  default void aNearlyFullHeapIsExhaustedInsteadOfThrashing() {
    try (TestHeap h = open(options(16))) {
      Root list = h.root(NULL);
      h.fill(list);
      for (int i = 0; i < 100; i++) {
        list.set(h.mutator.read(list.get(), LEFT));
      }
      long before = h.collections();
      boolean exhausted = false;
      while (!exhausted && h.collections() - before < 10) {
        exhausted = h.mutator.allocate(h.nodeType) == NULL;
      }
      assertTrue(exhausted, "the heap goes on collecting for next to no room");
      list.set(NULL);
      h.churn(32 << 20);
    }
  }
}
