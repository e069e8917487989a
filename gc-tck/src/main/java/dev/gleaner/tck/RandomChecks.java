package dev.gleaner.tck;

import dev.gleaner.binding.HeapOptions;
import org.junit.jupiter.api.Test;

/** {@link RandomRun}s under different settings. */
public interface RandomChecks extends Checks {
  private void play(HeapOptions options, int threads, int rounds, int steps) {
    RandomRun.check(provider(), options, RandomRun.seed(), threads, rounds, steps);
  }

  @Test
  default void oneMutatorMatchesTheModel() {
    play(options(8).threads(1), 1, 12, 15_000);
  }

  @Test
  default void manyMutatorsMatchTheModel() {
    play(options(16), 4, 8, 10_000);
  }

  @Test
  default void mutatorsThatReloadTheirRootsMatchTheModel() {
    play(options(16).reloadRoots(true).verify(true), 3, 4, 10_000);
  }

  @Test
  default void oneMutatorMatchesTheModelUnderStress() {
    play(options(8).stress(16 << 10).verify(true), 1, 4, 2_000);
  }

  @Test
  default void manyMutatorsMatchTheModelUnderStress() {
    play(options(16).stress(64 << 10).verify(true), 3, 3, 2_000);
  }
}
