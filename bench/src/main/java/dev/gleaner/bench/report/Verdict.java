package dev.gleaner.bench.report;

import dev.gleaner.bench.report.Analysis.Ratio;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Says in plain sentences which collector won, and whether that is more than noise. */
final class Verdict {
  private Verdict() {}

  static List<String> of(Analysis analysis) {
    List<String> ours = analysis.ranking(false);
    List<String> hotSpot = analysis.ranking(true);
    boolean both = !ours.isEmpty() && !hotSpot.isEmpty();
    List<String> sentences = new ArrayList<>();
    long contenders =
        analysis.plan.collectors().stream().filter(name -> !Analysis.isHotSpot(name)).count();
    if (!both || contenders > 1) {
      sentences.add(winner(analysis, ours.isEmpty() ? hotSpot : ours, both ? " on Gleaner" : ""));
    }
    if (both) {
      sentences.add(againstHotSpot(analysis, ours.getFirst(), hotSpot.getFirst()));
    }
    for (String collector : analysis.plan.collectors()) {
      int sound = analysis.soundCells(collector).size();
      if (sound < analysis.cases()) {
        sentences.add("%s completed %d of %d cases.".formatted(collector, sound, analysis.cases()));
      }
    }
    return sentences;
  }

  private static String winner(Analysis analysis, List<String> ranking, String where) {
    if (ranking.isEmpty()) {
      return "No collector completed a case.";
    }
    String first = ranking.getFirst();
    if (analysis.plan.collectors().size() == 1) {
      return first + " was the only collector.";
    }
    Optional<Ratio> lead =
        ranking.stream()
            .skip(1)
            .findFirst()
            .flatMap(second -> analysis.ratio(Metric.TOTAL, first, second, analysis.plan.heaps()));
    if (lead.isEmpty()) {
      return "No other collector%s completed the cases that %s did.".formatted(where, first);
    }
    Estimate ratio = lead.get().estimate();
    return "%s was fastest%s: its total time was %s times that of %s, the runner-up. %s"
        .formatted(first, where, ratio.withRange(), ranking.get(1), noise(ratio));
  }

  private static String noise(Estimate ratio) {
    if (!ratio.hasInterval()) {
      return "One run cannot tell that gap from noise.";
    }
    return ratio.high() < 1 || ratio.low() > 1
        ? "The gap exceeds the noise."
        : "The gap is within the noise.";
  }

  private static String againstHotSpot(Analysis analysis, String ours, String theirs) {
    List<String> sentences = new ArrayList<>();
    Function<Metric, Optional<Estimate>> ratio =
        metric -> analysis.ratio(metric, ours, theirs, analysis.plan.heaps()).map(Ratio::estimate);
    sentences.add("The fastest on HotSpot was " + theirs + ".");
    ratio
        .apply(Metric.TOTAL)
        .ifPresent(
            total ->
                sentences.add(
                    "%s took %s times its total time. %s"
                        .formatted(ours, total.withRange(), noise(total))));
    ratio
        .apply(Metric.COLLECTOR)
        .ifPresent(
            paused ->
                sentences.add(
                    "In pauses %s took %s times as long.".formatted(ours, paused.withRange())));
    ratio
        .apply(Metric.MUTATOR)
        .ifPresent(
            outside ->
                sentences.add(
                    "Outside pauses, where it runs translated code, it took %s times as long."
                        .formatted(outside.withRange())));
    return String.join(" ", sentences);
  }
}
