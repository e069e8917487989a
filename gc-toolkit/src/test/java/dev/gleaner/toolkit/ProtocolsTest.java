package dev.gleaner.toolkit;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.Consumer;
import org.jetbrains.lincheck.Lincheck;
import org.jetbrains.lincheck.LincheckAssertionError;
import org.junit.jupiter.api.Test;

/** Lincheck's model checker tries the interleavings of the threads in a pause. */
class ProtocolsTest {
  private static final int INTERLEAVINGS = 300;

  private static void inParallel(Runnable first, Runnable second) {
    Thread other = new Thread(second);
    other.start();
    first.run();
    try {
      other.join();
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  private static void check(boolean holds, String claim) {
    if (!holds) {
      throw new AssertionError("not so: " + claim);
    }
  }

  /** Keeps its first two chunks where Lincheck can see them. */
  private static final class ModelBitmap extends WordBitmap {
    AtomicLongArray chunks;

    ModelBitmap(HeapMemory memory) {
      super(memory);
    }

    private static int index(long entry) {
      return (int) (entry / Long.BYTES % 2);
    }

    @Override
    long load(long entry) {
      return chunks.get(index(entry));
    }

    @Override
    void store(long entry, long bits) {
      chunks.set(index(entry), bits);
    }

    @Override
    long compareAndExchange(long entry, long expected, long bits) {
      return chunks.compareAndExchange(index(entry), expected, bits);
    }
  }

  /** Two tracers each mark an object of their own, and then one that spans two chunks. */
  private static void markNeighbours(boolean shared) {
    try (HeapMemory memory = new HeapMemory(2 << 20, 15)) {
      ModelBitmap marks = new ModelBitmap(memory);
      long start = memory.range.start;
      long common = start + WordBitmap.CHUNK_BYTES - 16;
      Lincheck.runConcurrentTest(
          INTERLEAVINGS,
          () -> {
            marks.chunks = new AtomicLongArray(2);
            AtomicInteger winners = new AtomicInteger();
            inParallel(
                () -> {
                  marks.set(start, 16, shared);
                  winners.addAndGet(marks.set(common, 32, shared) ? 1 : 0);
                },
                () -> {
                  marks.set(common + 32, 24, shared);
                  winners.addAndGet(marks.set(common, 32, shared) ? 1 : 0);
                });
            check(winners.get() == 1, "one tracer scans an object");
            check(
                Long.bitCount(marks.chunks.get(0)) + Long.bitCount(marks.chunks.get(1)) == 9,
                "no mark is lost");
          });
    }
  }

  /** Forwarding is computed from the marks, so this is all that tracers compete for. */
  @Test
  void racingTracersLoseNoMarkAndOneWinsEachObject() {
    markNeighbours(true);
  }

  @Test
  void theCheckerFindsTheRaceWithoutAtomicInstructions() {
    assertThatThrownBy(() -> markNeighbours(false))
        .isInstanceOf(LincheckAssertionError.class)
        .hasMessageContaining("not so");
  }

  /** A tracer whose items are depths: each above zero leads to two more, which it shares. */
  private static final class Splitter implements Consumer<long[]> {
    private final WorkPool pool;
    private final AtomicInteger leaves;
    private long item;

    Splitter(WorkPool pool, AtomicInteger leaves) {
      this.pool = pool;
      this.leaves = leaves;
    }

    @Override
    public void accept(long[] packet) {
      item = packet[0];
    }

    void work() {
      do {
        for (; item > 0; item--) {
          pool.put(new long[] {item - 1});
        }
        leaves.incrementAndGet();
      } while (pool.refillOrRest(this) || awaitWork());
    }

    boolean awaitWork() {
      while (pool.isOpen()) {
        if (pool.isStocked() && pool.steal(this)) {
          return true;
        }
      }
      return false;
    }
  }

  @Test
  void aParallelPhaseEndsOnlyWhenAllItsWorkIsDone() {
    Lincheck.runConcurrentTest(
        INTERLEAVINGS,
        () -> {
          WorkPool pool = new WorkPool();
          AtomicInteger leaves = new AtomicInteger();
          Splitter leader = new Splitter(pool, leaves);
          Splitter worker = new Splitter(pool, leaves);
          leader.accept(new long[] {2});
          pool.open();
          inParallel(
              () -> {
                leader.work();
                check(leaves.get() == 4, "the leader goes on only once all is traced");
              },
              () -> {
                if (worker.awaitWork()) {
                  worker.work();
                }
              });
          check(leaves.get() == 4, "nothing is traced twice");
        });
  }

  @Test
  void eachTaskOfAnEvacuationRunsOnceBeforeItEnds() {
    Lincheck.runConcurrentTest(
        INTERLEAVINGS,
        () -> {
          AtomicIntegerArray runs = new AtomicIntegerArray(3);
          Tasks tasks = new Tasks(runs.length(), runs::incrementAndGet);
          inParallel(
              () -> {
                tasks.help();
                while (!tasks.isDone()) {
                  Thread.onSpinWait();
                }
                for (int i = 0; i < runs.length(); i++) {
                  check(runs.get(i) == 1, "a task ran once");
                }
              },
              tasks::help);
        });
  }
}
