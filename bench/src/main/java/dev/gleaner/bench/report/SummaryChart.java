package dev.gleaner.bench.report;

import dev.gleaner.bench.report.Analysis.Ratio;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A static SVG for a README: each collector's times as multiples of the first collector's. */
final class SummaryChart {
  private static final List<Metric> PANELS = List.of(Metric.COLLECTOR, Metric.TOTAL);
  private static final int CHARACTER_WIDTH = 8;
  private static final int PANEL_WIDTH = 340;
  private static final int LONGEST_BAR = 220;
  private static final int ROW_HEIGHT = 26;
  private static final int TOP = 40;

  private final Analysis analysis;
  private final List<String> collectors;
  private final StringBuilder svg = new StringBuilder();

  SummaryChart(Analysis analysis) {
    this.analysis = analysis;
    collectors = analysis.plan.collectors();
  }

  String draw() {
    int left = 24 + CHARACTER_WIDTH * collectors.stream().mapToInt(String::length).max().orElse(0);
    int bottom = TOP + ROW_HEIGHT * collectors.size();
    svg.append(
        """
        <svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="13">
        <rect width="100%%" height="100%%" fill="white"/>
        """
            .formatted(left + PANELS.size() * PANEL_WIDTH, bottom + 34));
    for (int row = 0; row < collectors.size(); row++) {
      text(left - 10, TOP + row * ROW_HEIGHT + 14, "text-anchor=\"end\"", collectors.get(row));
    }
    for (int i = 0; i < PANELS.size(); i++) {
      panel(PANELS.get(i), left + i * PANEL_WIDTH);
    }
    String caption =
        "Relative to %s; shorter is better. Geometric means of %d workloads at %s, %s."
            .formatted(
                collectors.getFirst(),
                analysis.plan.workloads().size(),
                String.join(", ", analysis.plan.heaps()),
                analysis.plan.runs() > 1 ? "with 95% intervals" : "one run each");
    text(12, bottom + 20, "fill=\"#555\" font-size=\"12\"", caption);
    return svg.append("</svg>\n").toString();
  }

  private void panel(Metric metric, int left) {
    text(left, 24, "font-weight=\"bold\"", metric.title);
    List<Optional<Ratio>> ratios =
        collectors.stream()
            .map(name -> analysis.ratio(metric, name, collectors.getFirst(), analysis.plan.heaps()))
            .toList();
    double largest =
        ratios.stream()
            .flatMap(Optional::stream)
            .mapToDouble(ratio -> reach(ratio.estimate()))
            .max()
            .orElse(1);
    for (int row = 0; row < collectors.size(); row++) {
      int top = TOP + row * ROW_HEIGHT;
      if (ratios.get(row).isEmpty()) {
        text(left, top + 14, "fill=\"#555\"", "no figure");
      } else {
        bar(ratios.get(row).orElseThrow(), row, left, top, LONGEST_BAR / largest);
      }
    }
  }

  private void bar(Ratio ratio, int row, int left, int top, double scale) {
    Estimate estimate = ratio.estimate();
    String colour =
        row == 0 ? "#0072b2" : Analysis.isHotSpot(collectors.get(row)) ? "#b3b3b3" : "#8fc1e3";
    long end = Math.round(estimate.value() * scale);
    svg.append(
        "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"18\" fill=\"%s\"/>\n"
            .formatted(left, top, end, colour));
    if (row > 0 && estimate.hasInterval()) {
      end = Math.round(estimate.high() * scale);
      svg.append(
          "<path d=\"M%d %dH%d\" stroke=\"black\"/>\n"
              .formatted(left + Math.round(estimate.low() * scale), top + 9, left + end));
    }
    String partial =
        ratio.cases() < analysis.cases()
            ? " (%d/%d)".formatted(ratio.cases(), analysis.cases())
            : "";
    text(
        left + end + 6,
        top + 14,
        "",
        String.format(Locale.ROOT, "%.2f", estimate.value()) + partial);
  }

  private static double reach(Estimate estimate) {
    return estimate.hasInterval() ? estimate.high() : estimate.value();
  }

  private void text(long x, int y, String attributes, String content) {
    svg.append(
        "<text x=\"%d\" y=\"%d\" %s>%s</text>\n"
            .formatted(x, y, attributes, Text.escapeMarkup(content)));
  }
}
