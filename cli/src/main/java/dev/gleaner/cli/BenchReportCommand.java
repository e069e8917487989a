package dev.gleaner.cli;

import dev.gleaner.api.ConfigurationException;
import dev.gleaner.bench.report.Report;
import dev.gleaner.bench.results.Results;
import dev.gleaner.bench.results.ResultsFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code gleaner bench report}. */
@Command(
    name = "bench report",
    description = "Report on stored results, finished or not, without running anything.")
final class BenchReportCommand extends Subcommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "DIR_OR_FILE",
      description =
          "A results file or its folder, where the report goes. Default: ${DEFAULT-VALUE}.")
  private Path place = Path.of(BenchCommand.DEFAULT_FOLDER);

  @Override
  int run(List<String> args) throws IOException {
    Path file = Files.isDirectory(place) ? place.resolve(ResultsFile.NAME) : place;
    if (!Files.isRegularFile(file)) {
      throw new ConfigurationException("there are no results at '" + file + "'");
    }
    publish(ResultsFile.read(file), file.resolveSibling(""));
    return 0;
  }

  static Report publish(Results results, Path folder) throws IOException {
    Report report = new Report(results);
    System.out.print(report.plain());
    report.write(folder);
    System.err.println(Main.printable("The charts are in " + folder.resolve(Report.PAGE)));
    return report;
  }
}
