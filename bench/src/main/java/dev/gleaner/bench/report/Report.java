package dev.gleaner.bench.report;

import dev.gleaner.api.ConfigurationException;
import dev.gleaner.bench.results.Plan;
import dev.gleaner.bench.results.Results;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;

/** All that is shown of the last comparison in some results. */
public final class Report {
  public static final String PAGE = "report.html";

  private final Analysis analysis;
  private final List<String> verdict;
  private final List<Table> tables;

  /**
   * Analyses results, finished or not.
   *
   * @throws ConfigurationException if they hold no comparison
   */
  public Report(Results results) {
    Plan plan =
        results
            .lastPlan()
            .orElseThrow(() -> new ConfigurationException("the results hold no comparison"));
    analysis = new Analysis(plan, results.runsOf(plan));
    verdict = Verdict.of(analysis);
    tables = Tables.of(analysis);
  }

  /** Tells whether any run failed or printed something wrong, which no heap size excuses. */
  public boolean hasErrors() {
    return !analysis.cells(Cell::hasErrors).isEmpty();
  }

  /** Returns the terminal's text. It ends with the summary, which so stays on the screen. */
  public String plain() {
    StringJoiner text = new StringJoiner("\n", "", "\n");
    tables.reversed().forEach(table -> text.add(table.plain()));
    verdict.forEach(sentence -> text.add(Text.printable(sentence)));
    return text.toString();
  }

  /** Writes the page, and the tables and the chart that a document can take. */
  public void write(Path folder) throws IOException {
    Files.writeString(folder.resolve(PAGE), HtmlReport.of(analysis, verdict, tables));
    Files.writeString(folder.resolve("summary.md"), markdown());
    Files.writeString(folder.resolve("summary.svg"), new SummaryChart(analysis).draw());
  }

  private String markdown() {
    Plan plan = analysis.plan;
    StringJoiner text = new StringJoiner("\n");
    verdict.forEach(sentence -> text.add(Text.escapeMarkdown(sentence) + "\n"));
    text.add("    " + Text.printable(plan.command()) + "\n");
    text.add(Text.escapeMarkdown(plan.machine().describe() + "; " + plan.started()) + "\n");
    tables.forEach(table -> text.add(table.markdown()));
    return text.toString();
  }
}
