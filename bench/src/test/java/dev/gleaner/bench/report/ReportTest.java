package dev.gleaner.bench.report;

import static dev.gleaner.bench.report.Examples.EXHAUSTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.gleaner.bench.results.Measurement.Pause;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReportTest {
  @Test
  void aMeanHasStudentsInterval() {
    // With two degrees of freedom, t is 4.3027.
    Estimate mean = Estimate.mean(new double[] {9, 10, 11});
    assertThat(mean.high()).isCloseTo(10 + 4.3027 / Math.sqrt(3), within(1e-4));
    assertThat(Estimate.mean(new double[] {9}).hasInterval()).isFalse();
  }

  @Test
  void aRatiosIntervalCoversTheTruthNineteenTimesInTwenty() {
    SplittableRandom random = new SplittableRandom(1);
    int covered = 0;
    for (int trial = 0; trial < 2000; trial++) {
      Estimate ratio =
          Estimate.ratio(
              List.of(noisy(random, 200, 0.1), noisy(random, 8, 0.05)),
              List.of(noisy(random, 100, 0.05), noisy(random, 1, 0.1)));
      covered += ratio.low() < 4 && 4 < ratio.high() ? 1 : 0;
    }
    assertThat(covered).isBetween(1870, 1950);
  }

  @Test
  void aPercentileIsAPauseThatHappened() {
    List<Pause> pauses =
        IntStream.range(0, 200).mapToObj(i -> new Pause(i, 200 - i, null, null)).toList();
    assertThat(Metric.percentile(pauses, 99)).isEqualTo(198);
    assertThat(Metric.percentile(pauses.subList(0, 5), 99)).isEqualTo(200);
  }

  @Test
  void saysWhetherTheGapExceedsTheNoise() {
    assertThat(race(new double[] {200, 202, 198}, 100, 101, 99))
        .contains("b was fastest: its total time was 0.500", "exceeds the noise");
    assertThat(race(new double[] {100, 140, 80}, 110, 150, 90))
        .contains("a was fastest", "within the noise");
    assertThat(race(new double[] {100}, 300)).contains("a was fastest", "One run cannot tell");
  }

  @Test
  void aFailedRunEntersNoMeanAndItsCaseNoRatio() {
    String text =
        new Examples()
            .with("w", "a", 100, EXHAUSTED)
            .with("w", "b", 400, 400)
            .with("v", "a", 300, 300)
            .with("v", "b", 600, 600)
            .report()
            .plain();
    assertThat(text)
        .containsPattern("w +2x = 16m +a +1 ok, 1 out of memory +100 ")
        .containsPattern("b +2x +1/2 +0.500 ")
        .contains("a completed 1 of 2 cases")
        .doesNotContain("a was fastest");
  }

  @Test
  void ranksHotSpotApart() {
    String text =
        new Examples()
            .with("w", "a", 200)
            .with("w", "b", 400)
            .with("w", "hotspot:G1", 100)
            .report()
            .plain();
    assertThat(text).contains("a was fastest on Gleaner", "translated code, it took 2.0");
  }

  @Test
  void namesTheOnlyOneOfGleanersThatCompletedEverything() {
    String text =
        new Examples()
            .with("w", "a", 200)
            .with("w", "b", EXHAUSTED)
            .with("w", "hotspot:G1", 100)
            .report()
            .plain();
    assertThat(text).contains("No other collector on Gleaner completed the cases that a did.");
  }

  private static String race(double[] a, double... b) {
    return new Examples().with("w", "a", a).with("w", "b", b).report().plain();
  }

  private static double[] noisy(SplittableRandom random, double median, double spread) {
    return DoubleStream.generate(() -> median * Math.exp(spread * random.nextGaussian()))
        .limit(3)
        .toArray();
  }
}
