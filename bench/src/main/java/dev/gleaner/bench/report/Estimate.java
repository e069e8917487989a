package dev.gleaner.bench.report;

import java.util.Arrays;
import java.util.List;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;

/** A value and its 95% confidence interval, whose ends are NaN where a sample has one run. */
record Estimate(double value, double low, double high) {
  static Estimate mean(double[] sample) {
    double variance = StatUtils.variance(sample) / sample.length;
    return around(
        StatUtils.mean(sample), sample.length < 2 ? Double.NaN : variance, sample.length - 1.0);
  }

  /**
   * Returns the geometric mean of the ratios of pairs of positive samples. The interval is Welch's,
   * on logarithms: it covers the noise of these pairs, not the choice of them.
   */
  static Estimate ratio(List<double[]> numerators, List<double[]> denominators) {
    int pairs = numerators.size();
    double difference = 0;
    double variance = 0;
    double satterthwaite = 0;
    for (int i = 0; i < 2 * pairs; i++) {
      double[] sample = i < pairs ? numerators.get(i) : denominators.get(i - pairs);
      double[] logs = Arrays.stream(sample).map(Math::log).toArray();
      difference += (i < pairs ? 1 : -1) * StatUtils.mean(logs) / pairs;
      double share =
          logs.length < 2 ? Double.NaN : StatUtils.variance(logs) / logs.length / pairs / pairs;
      variance += share;
      satterthwaite += share * share / (logs.length - 1);
    }
    Estimate log = around(difference, variance, variance * variance / satterthwaite);
    return new Estimate(Math.exp(log.value), Math.exp(log.low), Math.exp(log.high));
  }

  private static Estimate around(double value, double variance, double freedom) {
    double half =
        variance > 0
            ? new TDistribution(null, freedom).inverseCumulativeProbability(0.975)
                * Math.sqrt(variance)
            : variance;
    return new Estimate(value, value - half, value + half);
  }

  boolean hasInterval() {
    return !Double.isNaN(low);
  }

  /** Writes a ratio, as in {@code 0.512 (0.48-0.546)}. */
  String withRange() {
    String range = hasInterval() ? " (" + Text.number(low) + "-" + Text.number(high) + ")" : "";
    return Text.number(value) + range;
  }

  /** Writes a mean, as in {@code 1520 ±3%}. */
  String withMargin() {
    boolean known = hasInterval() && value > 0;
    return Text.number(value) + (known ? " ±" + Math.round(100 * (high / value - 1)) + "%" : "");
  }
}
