package dev.gleaner.bench.report;

import dev.gleaner.bench.report.Analysis.Ratio;
import dev.gleaner.bench.results.Measurement;
import dev.gleaner.bench.results.Plan;
import dev.gleaner.bench.results.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The tables of a report. */
final class Tables {
  static final List<Metric> COMPARED =
      List.of(Metric.COLLECTOR, Metric.TOTAL, Metric.CPU, Metric.MUTATOR, Metric.PAUSE_99);

  private static final String NONE = "-";
  private static final List<String> CASE = List.of("Workload", "Heap", "Collector");

  private Tables() {}

  /** Returns those that have rows, the summary first. */
  static List<Table> of(Analysis analysis) {
    return Stream.of(ratios(analysis), failures(analysis), latencies(analysis), means(analysis))
        .filter(table -> !table.rows().isEmpty())
        .toList();
  }

  private static Table ratios(Analysis analysis) {
    Plan plan = analysis.plan;
    List<String> header = new ArrayList<>(List.of("Against", "Heap", "Cases"));
    COMPARED.forEach(metric -> header.add(metric.title));
    header.add("Worst total time");
    List<List<String>> rows = new ArrayList<>();
    for (String other : plan.collectors().subList(1, plan.collectors().size())) {
      plan.heaps().forEach(heap -> rows.add(ratioRow(analysis, other, List.of(heap))));
      if (plan.heaps().size() > 1) {
        rows.add(ratioRow(analysis, other, plan.heaps()));
      }
    }
    String title =
        plan.collectors().getFirst()
            + " divided by each other collector: below 1 is in its favour (geometric means, 95% intervals)";
    return new Table(title, header, rows);
  }

  private static List<String> ratioRow(Analysis analysis, String other, List<String> heaps) {
    String first = analysis.plan.collectors().getFirst();
    Optional<Ratio> total = analysis.ratio(Metric.TOTAL, first, other, heaps);
    int cases = total.map(Ratio::cases).orElse(0);
    List<String> row = new ArrayList<>(List.of(other, heaps.size() > 1 ? "all" : heaps.getFirst()));
    row.add(cases + "/" + heaps.size() * analysis.plan.workloads().size());
    for (Metric metric : COMPARED) {
      row.add(
          analysis
              .ratio(metric, first, other, heaps)
              .map(
                  ratio ->
                      ratio.estimate().withRange()
                          + (ratio.cases() < cases ? " in " + ratio.cases() : ""))
              .orElse(NONE));
    }
    row.add(
        total
            .map(ratio -> Text.number(ratio.worst()) + " " + ratio.worstCell().workload())
            .orElse(NONE));
    return row;
  }

  private static Table means(Analysis analysis) {
    List<String> header = new ArrayList<>(CASE);
    header.add("Runs");
    for (Metric metric : Metric.values()) {
      header.add(metric.title);
    }
    List<List<String>> rows = new ArrayList<>();
    for (Cell cell : analysis.cells(_ -> true)) {
      List<String> row = describe(cell);
      row.add(cell.outcomes());
      for (Metric metric : Metric.values()) {
        double[] sample = cell.sample(metric);
        row.add(sample.length == 0 ? NONE : Estimate.mean(sample).withMargin());
      }
      rows.add(row);
    }
    return new Table(
        "Means of the runs that ended well, in ms and MiB, with 95% intervals", header, rows);
  }

  private static Table latencies(Analysis analysis) {
    List<String> percentiles = List.of("50", "99", "99.9", "100");
    List<String> header = new ArrayList<>(CASE);
    percentiles.forEach(percentile -> header.add("p" + percentile));
    List<List<String>> rows = new ArrayList<>();
    for (Cell cell : analysis.cells(Cell::isSound)) {
      List<Measurement> runs = cell.successes();
      if (runs.stream().allMatch(run -> run.latencyMicros().keySet().containsAll(percentiles))) {
        List<String> row = describe(cell);
        for (String percentile : percentiles) {
          double[] sample =
              runs.stream()
                  .mapToDouble(run -> run.latencyMicros().getOrDefault(percentile, 0.0))
                  .toArray();
          row.add(Estimate.mean(sample).withMargin());
        }
        rows.add(row);
      }
    }
    return new Table("Request latency in the last iteration, in microseconds", header, rows);
  }

  private static Table failures(Analysis analysis) {
    List<String> header = new ArrayList<>(CASE);
    header.addAll(List.of("Outcome", "Detail"));
    List<List<String>> rows = new ArrayList<>();
    for (Cell cell : analysis.cells(_ -> true)) {
      for (Run run : cell.runs()) {
        List<String> row = describe(cell);
        row.addAll(
            List.of(run.result().outcome().toString(), String.valueOf(run.result().detail())));
        if (!run.result().succeeded() && !rows.contains(row)) {
          rows.add(row);
        }
      }
    }
    return new Table("Runs that did not end well, and enter no mean", header, rows);
  }

  private static List<String> describe(Cell cell) {
    String heap =
        cell.heap() + (cell.heap().endsWith("x") ? " = " + cell.heapMebibytes() + "m" : "");
    return new ArrayList<>(List.of(cell.workload(), heap, cell.collector()));
  }
}
