package dev.gleaner.bench.report;

import dev.gleaner.bench.results.Measurement;
import dev.gleaner.bench.results.Outcome;
import dev.gleaner.bench.results.Run;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The repetitions of one workload on one collector in one heap. */
record Cell(String workload, String collector, String heap, List<Run> runs) {
  List<Measurement> successes() {
    return runs.stream().map(Run::result).filter(Measurement::succeeded).toList();
  }

  /** Only such a cell enters a ratio, or a collector would gain from losing its worst runs. */
  boolean isSound() {
    return !runs.isEmpty() && successes().size() == runs.size();
  }

  boolean hasErrors() {
    return runs.stream()
        .map(run -> run.result().outcome())
        .anyMatch(outcome -> outcome == Outcome.FAILED || outcome == Outcome.WRONG_OUTPUT);
  }

  double[] sample(Metric metric) {
    return successes().stream().mapToDouble(metric.of).toArray();
  }

  long heapMebibytes() {
    return runs.getFirst().heapBytes() >> 20;
  }

  /** Counts the runs by outcome, as in {@code 2 ok, 1 timed out}. */
  String outcomes() {
    Map<?, Long> counts =
        runs.stream()
            .collect(
                Collectors.groupingBy(
                    run -> run.result().outcome(), TreeMap::new, Collectors.counting()));
    return counts.entrySet().stream()
        .map(count -> count.getValue() + " " + count.getKey())
        .collect(Collectors.joining(", "));
  }
}
