package dev.gleaner.bench.report;

import dev.gleaner.bench.results.Plan;
import dev.gleaner.bench.results.Run;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;

/** The runs of one plan, and the statistics that compare its collectors. */
final class Analysis {
  /** A geometric mean over so many pairs of cells, and the pair with the highest ratio. */
  record Ratio(Estimate estimate, int cases, Cell worstCell, double worst) {}

  final Plan plan;
  private final Map<List<String>, Cell> cells = new LinkedHashMap<>();

  Analysis(Plan plan, List<Run> runs) {
    this.plan = plan;
    for (String workload : plan.workloads().keySet()) {
      for (String heap : plan.heaps()) {
        for (String collector : plan.collectors()) {
          List<Run> own = runs.stream().filter(run -> run.isOf(workload, collector, heap)).toList();
          cells.put(List.of(workload, collector, heap), new Cell(workload, collector, heap, own));
        }
      }
    }
  }

  static boolean isHotSpot(String collector) {
    return collector.startsWith("hotspot:");
  }

  /** Returns the cells that have runs and pass a test. */
  List<Cell> cells(Predicate<Cell> test) {
    return cells.values().stream().filter(cell -> !cell.runs().isEmpty()).filter(test).toList();
  }

  List<Cell> soundCells(String collector) {
    return cells(cell -> cell.collector().equals(collector) && cell.isSound());
  }

  /** How many cells each collector would have in a finished comparison. */
  int cases() {
    return plan.workloads().size() * plan.heaps().size();
  }

  /** Divides one collector by another, wherever in some heaps both are sound and above zero. */
  Optional<Ratio> ratio(Metric metric, String collector, String other, List<String> heaps) {
    List<double[]> numerators = new ArrayList<>();
    List<double[]> denominators = new ArrayList<>();
    Cell worstCell = null;
    double worst = 0;
    for (Cell cell : soundCells(collector)) {
      Cell peer = Objects.requireNonNull(cells.get(List.of(cell.workload(), other, cell.heap())));
      double[] ours = cell.sample(metric);
      double[] theirs = peer.sample(metric);
      if (heaps.contains(cell.heap()) && peer.isSound() && isPositive(ours) && isPositive(theirs)) {
        numerators.add(ours);
        denominators.add(theirs);
        double ratio = Estimate.ratio(List.of(ours), List.of(theirs)).value();
        if (ratio > worst) {
          worst = ratio;
          worstCell = cell;
        }
      }
    }
    return worstCell == null
        ? Optional.empty()
        : Optional.of(
            new Ratio(
                Estimate.ratio(numerators, denominators), numerators.size(), worstCell, worst));
  }

  /** Ranks by total time those of HotSpot's collectors, or of the others, that failed least. */
  List<String> ranking(boolean hotSpot) {
    List<String> family =
        plan.collectors().stream().filter(name -> isHotSpot(name) == hotSpot).toList();
    int most = family.stream().mapToInt(name -> soundCells(name).size()).max().orElse(0);
    List<String> finishers =
        family.stream().filter(name -> most > 0 && soundCells(name).size() == most).toList();
    return finishers.stream()
        .sorted(
            Comparator.comparingDouble(
                name ->
                    ratio(Metric.TOTAL, name, finishers.getFirst(), plan.heaps())
                        .map(ratio -> ratio.estimate().value())
                        .orElse(Double.MAX_VALUE)))
        .toList();
  }

  /**
   * Returns the lower-bound overhead of Cai, Blackburn, Bond and Maas: a sound cell's steady time
   * over the least time outside pauses that the workload ever took. Translated code has a least
   * time of its own, so that no collector is charged for the translation.
   */
  double lowerBoundOverhead(Cell cell) {
    double ideal =
        cells(
                other ->
                    other.isSound()
                        && other.workload().equals(cell.workload())
                        && isHotSpot(other.collector()) == isHotSpot(cell.collector()))
            .stream()
            .mapToDouble(other -> Estimate.mean(other.sample(Metric.MUTATOR)).value())
            .min()
            .orElseThrow();
    return Estimate.mean(cell.sample(Metric.STEADY)).value() / ideal;
  }

  private static boolean isPositive(double[] sample) {
    return Arrays.stream(sample).allMatch(value -> value > 0);
  }
}
