package dev.gleaner.vm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gleaner.binding.FinalizerMode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Optimizing changes no result. {@code -Dseeds=N} tries more programs. */
class RandomProgramsTest {
  private static final int METHODS = 120;

  @TempDir Path classes;

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("seeds", 2));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void optimizedCodeAgreesWithUnoptimizedAlsoUnderStress(int seed) throws IOException {
    String source = RandomProgram.of(seed, METHODS);
    Guest.compile(classes, Files.writeString(classes.resolve("Generated.java"), source));

    Guest plain = new Guest(classes);
    plain.skippedPasses = Set.of("inlining", "escape", "finalizers");
    Guest.Result expected = plain.run("Generated");
    assertThat(expected.out()).hasLineCount(METHODS);
    assertThat(expected.statistics().finalizersInlined()).isZero();

    Guest stressed = new Guest(classes);
    stressed.heapOptions.stress(2 << 10);
    stressed.finalizers = FinalizerMode.MUTATOR;
    Guest reloading = new Guest(classes);
    reloading.heapOptions.stress(3 << 10).reloadRoots(true);
    for (Guest optimized : List.of(new Guest(classes), stressed, reloading)) {
      Guest.Result actual = optimized.run("Generated");
      assertThat(actual.out()).isEqualTo(expected.out());
      long inlined = actual.statistics().finalizersInlined();
      assertThat(inlined).isGreaterThan(expected.statistics().finalizersRun() / 10);
      assertThat(inlined + actual.statistics().finalizersRun())
          .isEqualTo(expected.statistics().finalizersRun());
    }
  }
}
