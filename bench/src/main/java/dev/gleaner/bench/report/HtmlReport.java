package dev.gleaner.bench.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.GsonBuilder;
import dev.gleaner.bench.results.Measurement.Pause;
import dev.gleaner.bench.results.Plan;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One page that needs no other file. The statistics are made here; its script only draws them. */
final class HtmlReport {
  private static final String ECHARTS =
      "/META-INF/resources/webjars/echarts/5.3.1/dist/echarts.common.min.js";
  private static final List<Double> PERCENTILES = List.of(50.0, 90.0, 95.0, 99.0, 100.0);
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{(\\w+)}}");

  /** A sound cell. {@code means} follow {@link Metric}, and {@code timeline} is its first run's. */
  private record Point(
      String workload,
      String collector,
      String heap,
      long mebibytes,
      List<Double> means,
      double overhead,
      List<Double> pausePercentiles,
      List<Pause> timeline) {}

  private HtmlReport() {}

  static String of(Analysis analysis, List<String> verdict, List<Table> tables) throws IOException {
    Plan plan = analysis.plan;
    Map<String, Object> data =
        Map.of(
            "plan", plan,
            "machine", plan.machine().describe(),
            "verdict", verdict,
            "tables", tables,
            "metrics",
                Arrays.stream(Metric.values())
                    .map(metric -> Map.of("id", metric, "title", metric.title, "unit", metric.unit))
                    .toList(),
            "percentiles", PERCENTILES,
            "points",
                analysis.cells(Cell::isSound).stream().map(cell -> point(analysis, cell)).toList());
    // Gson writes < and > as escapes, so no name can end the script element that holds the data.
    Map<String, String> parts =
        Map.of(
            "data", new GsonBuilder().serializeSpecialFloatingPointValues().create().toJson(data),
            "echarts", resource(ECHARTS),
            "script", resource("report.js"));
    return PLACEHOLDER
        .matcher(resource("report.html"))
        .replaceAll(
            match -> Matcher.quoteReplacement(Objects.requireNonNull(parts.get(match.group(1)))));
  }

  private static Point point(Analysis analysis, Cell cell) {
    List<Pause> pauses = new ArrayList<>();
    cell.successes().forEach(run -> pauses.addAll(run.pauses()));
    return new Point(
        cell.workload(),
        cell.collector(),
        cell.heap(),
        cell.heapMebibytes(),
        Arrays.stream(Metric.values())
            .map(metric -> Estimate.mean(cell.sample(metric)).value())
            .toList(),
        analysis.lowerBoundOverhead(cell),
        PERCENTILES.stream().map(percent -> Metric.percentile(pauses, percent)).toList(),
        cell.successes().getFirst().pauses());
  }

  private static String resource(String name) throws IOException {
    try (InputStream in =
        Objects.requireNonNull(HtmlReport.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
