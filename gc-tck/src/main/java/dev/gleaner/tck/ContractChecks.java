package dev.gleaner.tck;

import static dev.gleaner.api.ObjectLayout.ALIGNMENT;
import static dev.gleaner.api.ObjectLayout.NULL;
import static dev.gleaner.api.ObjectLayout.POISON;
import static dev.gleaner.api.ObjectLayout.SLOT_BYTES;
import static dev.gleaner.tck.TestHeap.ELEMENTS;
import static dev.gleaner.tck.TestHeap.NODE_BYTES;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.gleaner.api.Capability;
import dev.gleaner.api.Cause;
import dev.gleaner.api.CollectorProvider;
import dev.gleaner.api.Memory;
import dev.gleaner.binding.Collectors;
import dev.gleaner.binding.PauseEvent;
import dev.gleaner.binding.WeakTable;
import dev.gleaner.binding.WeakTable.Strength;
import dev.gleaner.tck.TestHeap.Root;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;

/** The promises of the SPI's methods, one by one. */
public interface ContractChecks extends Checks {
  @Test
  default void pausesAndStatisticsAreReportedAsTheyAre() throws InterruptedException {
    CollectorProvider provider = provider();
    assertSame(provider, new Collectors(List.of(provider)).select(provider.name()));
    try (TestHeap h = open(options(8))) {
      BlockingQueue<PauseEvent> pauses = new LinkedBlockingQueue<>();
      h.heap.addListener(pauses::add);
      // This hangs if statistics() waits for the pause.
      h.heap.addRoots(_ -> CompletableFuture.runAsync(h::statistics).join());
      Root kept = h.root(h.bytes(100_000));
      h.collectFull();
      PauseEvent pause = pauses.take();
      assertEquals(Cause.EXPLICIT, pause.cause(), "the cause given to resumeTheWorld");
      assertTrue(pause.full(), "a full collection was asked for, but not reported");
      assertTrue(pause.after().usedBytes() >= 100_000, () -> "not used: " + h.describe(kept.get()));
      assertTrue(
          pause.after().committedBytes() <= pause.after().peakCommittedBytes(),
          "more is committed than at the peak");
      pauses.clear();
      h.churn(16 << 20);
      assertEquals(Cause.ALLOCATION, pauses.take().cause(), "the cause given to resumeTheWorld");
    }
  }

  @Test
  default void everyKindOfStoreIntoAnOldObjectIsRemembered() {
    try (TestHeap h = open(options(8).verify(true))) {
      for (int length : new int[] {2, 50_000}) {
        Root old = h.root(h.array(length));
        long last = ELEMENTS + (length - 1L) * SLOT_BYTES;
        h.collectFull();
        for (String barrier : List.of("writeBarrier", "compareAndSetBarrier", "copyBarrier")) {
          Root source = h.root(h.array(1));
          int young = h.node(length);
          switch (barrier) {
            case "writeBarrier" -> h.mutator.write(old.get(), last, young);
            case "compareAndSetBarrier" ->
                h.mutator.compareAndExchange(
                    old.get(), last, h.mutator.read(old.get(), last), young);
            default -> {
              h.setElement(source, 0, young);
              h.mutator.copy(source.get(), ELEMENTS, old.get(), last, 1);
            }
          }
          source.set(NULL);
          try {
            h.collectMinor();
            assertEquals(length, h.value(h.element(old, length - 1)));
          } catch (Error e) {
            throw new AssertionError("a minor collection failed after a " + barrier, e);
          }
        }
      }
    }
  }

  /** Concurrent marking that has no {@code weakLoadBarrier} loses these. */
  @Test
  default void whatIsReadFromAWeakReferenceIsKept() {
    try (TestHeap h = open(options(8).verify(true))) {
      WeakTable table = h.heap.weakTable();
      Root holder = h.root(h.node(7));
      int weak = table.add(Strength.WEAK, holder.get(), NULL, false);
      for (int round = 0; round < 24; round++) {
        h.collectMinor();
        holder.set(NULL);
        h.churn(round << 14);
        int loaded = table.referent(h.mutator, weak);
        holder.set(loaded != NULL ? loaded : h.node(7));
        weak = table.add(Strength.WEAK, holder.get(), NULL, false);
        h.churn(1 << 18);
        assertEquals(7, h.value(holder.get()));
      }
    }
  }

  @Test
  default void aVerifiedHeapPoisonsWhatIsFreedOrMoved() {
    try (TestHeap h = open(options(8).verify(true))) {
      // Garbage first, for a sliding collector to move the survivor onto.
      h.churn(1_000);
      long dead = h.mutator.address(h.node(1));
      Root kept = h.root(h.node(2));
      long original = h.mutator.address(kept.get());
      h.collectFull();
      for (int offset = 0; offset < NODE_BYTES; offset += ALIGNMENT) {
        assertEquals(POISON, Memory.getByte(dead + offset), "a dead object is not poisoned");
      }
      if (has(Capability.MOVES)) {
        assertEquals(POISON, Memory.getByte(original), "a moved object's original is not poisoned");
      }
      assertEquals(2, h.value(kept.get()));
    }
  }

  @Test
  default void heapsAreIndependentAndClosingOneEndsItsThreads() throws InterruptedException {
    assumeFalse(has(Capability.ONE_PER_PROCESS), "the collector allows one heap a process");
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    try (TestHeap lasting = open(options(16))) {
      int count = 100_000;
      Root list = lasting.root(NULL);
      for (int i = 0; i < count; i++) {
        lasting.prepend(list, i);
      }
      try (TestHeap brief = open(options(4))) {
        assertNotEquals(0, brief.fill(brief.root(NULL)));
      }
      lasting.collectFull();
      lasting.assertCountsDown(list, count);
    }
    Set<Thread> started = new HashSet<>(Thread.getAllStackTraces().keySet());
    started.removeAll(before);
    for (Thread thread : started) {
      if (thread.getThreadGroup() == Thread.currentThread().getThreadGroup()) {
        assertTrue(thread.join(Duration.ofSeconds(10)), thread + " outlives its heap");
      }
    }
  }
}
