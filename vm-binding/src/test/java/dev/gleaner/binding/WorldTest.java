package dev.gleaner.binding;

import java.util.concurrent.atomic.AtomicInteger;
import org.jetbrains.lincheck.Lincheck;
import org.junit.jupiter.api.Test;

/** Lincheck's model checker tries the interleavings of stopping the world. */
class WorldTest extends OnToyHeap {
  private static final int INTERLEAVINGS = 500;

  /** One run of two threads, which only count what they do while running. */
  private static final class Race {
    final World world = new World();
    final AtomicInteger atWork = new AtomicInteger();
    final AtomicInteger overlaps = new AtomicInteger();

    void work() {
      overlaps.addAndGet(atWork.getAndIncrement() >= 100 ? 1 : 0);
      atWork.decrementAndGet();
    }

    void pause(Mutator requester) {
      if (world.stop(requester, 0, (_, _) -> {})) {
        overlaps.addAndGet(atWork.getAndAdd(100) > 0 ? 1 : 0);
        atWork.addAndGet(-100);
        world.resume();
      }
    }

    void attachAndPause(Mutator mutator) {
      world.add(mutator);
      pause(mutator);
      work();
      world.remove(mutator);
    }

    void doEverything(Mutator mutator) {
      world.add(mutator);
      work();
      world.enterSafeRegion(mutator);
      world.leaveSafeRegion(mutator);
      work();
      pause(mutator);
      world.poll(mutator);
      work();
      world.remove(mutator);
    }
  }

  @Test
  void noMutatorWorksDuringAPauseAndNoneWaitsForEver() {
    open();
    // Only the protocol's own fields of these are used, in a world of each run's own.
    Mutator other = new Mutator(heap);
    Lincheck.runConcurrentTest(
        INTERLEAVINGS,
        () -> {
          Race race = new Race();
          Thread thread = new Thread(() -> race.doEverything(other));
          thread.start();
          race.attachAndPause(mutator);
          try {
            thread.join();
          } catch (InterruptedException e) {
            throw new AssertionError(e);
          }
          if (race.overlaps.get() > 0) {
            throw new AssertionError("a mutator worked during a pause");
          }
        });
    other.running = true;
    other.close();
    mutator.running = true;
  }
}
