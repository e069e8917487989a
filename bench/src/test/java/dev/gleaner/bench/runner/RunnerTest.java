package dev.gleaner.bench.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gleaner.api.ConfigurationException;
import dev.gleaner.bench.results.Measurement.Pause;
import java.util.List;
import org.junit.jupiter.api.Test;

class RunnerTest {
  @Test
  void findsTheMinimumHeapWithinItsTolerance() throws Exception {
    for (long needed = 1 << 20; needed < 16L << 30; needed += needed / 7) {
      long truth = needed;
      assertThat(MinimumHeap.search("", bytes -> bytes >= truth))
          .isBetween(truth, Math.max(truth + HeapSize.STEP, (long) (truth / 0.95)));
    }
    assertThatThrownBy(() -> MinimumHeap.search("", _ -> false)).hasMessageContaining("16g");
  }

  @Test
  void readsHeapSizes() {
    assertThat(HeapSize.parse("1.50X")).hasToString("1.5x");
    assertThat(HeapSize.parse("1.5x").bytesFor(() -> 42 << 20)).isEqualTo(64 << 20);
    assertThat(HeapSize.parse("63MB")).hasToString("64m");
    for (String wrong : List.of("0x", "1.5", "64", "0m", "-2x", "", "many")) {
      assertThatThrownBy(() -> HeapSize.parse(wrong)).isInstanceOf(ConfigurationException.class);
    }
  }

  @Test
  void takesOnlyTheCollectorsSafepointsFromHotSpotsLog() {
    String safepoint =
        "[%dns] Safepoint \"%s\", Time since last: 9 ns, Reaching safepoint: 1000000 ns, At"
            + " safepoint: 4000000 ns, Leaving safepoint: 2000000 ns, Total: 7000000 ns, Threads: 0";
    List<String> log =
        List.of(
            "[1ns] GC(3) Pause Young (Allocation Failure) 30M->25M(38M) 1.855ms",
            "[2ns] GC(4) Pause Full (Allocation Failure) 25M->18M(38M) 2.141ms",
            safepoint.formatted(20_000_000, "SerialCollectForAllocation"),
            safepoint.formatted(30_000_000, "CleanClassLoaderDataMetaspaces"),
            safepoint.formatted(40_000_000, "ZMarkEndYoung"));
    assertThat(HotSpotContender.parse(log, 3_000_000))
        .containsExactly(new Pause(10, 5, 30.0, 18.0), new Pause(30, 5, null, null));
  }
}
