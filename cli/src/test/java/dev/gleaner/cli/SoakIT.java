package dev.gleaner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import dev.gleaner.api.CollectorProvider;
import dev.gleaner.bench.guest.WholeSuite;
import dev.gleaner.binding.Collectors;
import dev.gleaner.binding.HeapOptions;
import dev.gleaner.cli.Launch.Result;
import dev.gleaner.tck.RandomRun;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Eight mutators and eight tracers in a tight heap, under stress and verification. {@code -Dsoak=N}
 * goes on through N collections on each collector, and {@code -Dsoak.seed} is the first seed.
 */
class SoakIT {
  private static final long COLLECTIONS = Long.getLong("soak", 0);
  private static final long FIRST_SEED = Long.getLong("soak.seed", 1);
  private static final int THREADS = 8;

  /** The suite has far more to verify in each collection, so it gets fewer. */
  private static final int SUITE_SHARE_DIVISOR = 20;

  @TempDir Path folder;

  static List<String> collectors() {
    return List.of("immix", "immix-full", "stock");
  }

  /** Without {@code -Dsoak}, the comparison with HotSpot has the others. */
  static List<String> collectorsOfTheSuite() {
    return COLLECTIONS > 0 ? collectors() : List.of("immix");
  }

  @ParameterizedTest
  @MethodSource("collectors")
  void randomMutators(String collector) {
    CollectorProvider provider = Collectors.load(getClass().getClassLoader()).select(collector);
    long collections = 0;
    long seed = FIRST_SEED;
    do {
      HeapOptions options =
          new HeapOptions()
              .maxBytes(6 << 20)
              .threads(THREADS)
              .stress(4 << 10)
              .verify(true)
              .reloadRoots(seed % 2 == 0);
      collections += RandomRun.check(provider, options, seed++, THREADS, 8, 400);
    } while (collections < COLLECTIONS);
    report("random mutators", collector, collections, seed);
  }

  @ParameterizedTest
  @MethodSource("collectorsOfTheSuite")
  void wholeSuite(String collector) throws Exception {
    Path lib = Launch.JAR.resolveSibling("lib");
    Path stats = folder.resolve("stats.json");
    long collections = 0;
    long seed = FIRST_SEED;
    do {
      List<String> program =
          List.of(
              "-cp",
              lib + "/bench/*:" + lib + "/*",
              WholeSuite.class.getName(),
              Long.toString(seed++),
              "0.01",
              "2");
      Result expected = Launch.hotSpot(folder).with(program).run();
      Result actual =
          Launch.gleaner(
                  folder, "run", "--gc=" + collector, "--gc-threads=" + THREADS, "--stats=" + stats)
              .withHostFlags("-XX:TieredStopAtLevel=" + (COLLECTIONS > 0 ? 4 : 1))
              .with("-Xmx20m", "--verify", "--stress=" + (COLLECTIONS > 0 ? "64k" : "1m"))
              .with(program)
              .run();
      assertThat(actual.status()).as(actual.err()).isZero();
      assertThat(actual.out().lines().sorted())
          .isNotEmpty()
          .isEqualTo(expected.out().lines().sorted().toList());
      collections +=
          JsonParser.parseString(Files.readString(stats))
              .getAsJsonObject()
              .get("collections")
              .getAsLong();
    } while (collections < COLLECTIONS / SUITE_SHARE_DIVISOR);
    report("the suite", collector, collections, seed);
  }

  private static void report(String load, String collector, long collections, long nextSeed) {
    assertThat(collections).isGreaterThan(20);
    System.out.printf(
        "%s on %s: %,d collections, seeds %d to %d%n",
        load, collector, collections, FIRST_SEED, nextSeed - 1);
  }
}
