package dev.gleaner.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * The options of {@code gleaner bench}. The general help reads this class without the {@link
 * BenchJars}, so what needs them is in {@link Bench}.
 */
@Command(
    name = "bench",
    customSynopsis = {
      "gleaner bench [options] [-- PROGRAM [args]]",
      "       gleaner bench report [DIR_OR_FILE]",
      "       gleaner bench micro [options] [REGEX...] [-- JMH options]"
    },
    description = "Compare collectors on a suite of workloads, or on a program as 'run' takes it.")
final class BenchCommand extends Subcommand {
  static final String DEFAULT_FOLDER = "bench-results";

  @Option(
      names = "--gc",
      paramLabel = "NAME[+KEY=VALUE]",
      split = ",",
      description =
          "The collectors, or 'all'. Ratios are those of the first. HotSpot's are hotspot:NAME, for Serial,"
              + " Parallel, G1, Shenandoah and Z. Default: immix, stock, two of MMTk's, those of"
              + " plugins, hotspot:Parallel and hotspot:G1.")
  List<String> collectorLabels = new ArrayList<>();

  @Option(
      names = "--workloads",
      paramLabel = "NAME",
      split = ",",
      description = "Some of the suite's twelve. An unknown name gets the list.")
  List<String> workloads = new ArrayList<>();

  @Option(
      names = "--heaps",
      paramLabel = "SIZE",
      split = ",",
      description =
          "Multiples of the least heap that G1 needs, or sizes like 64m. Default: 1.5x,3x.")
  List<String> heaps = new ArrayList<>();

  @Option(names = "--runs", paramLabel = "N", description = "Repetitions of each. Default: 3.")
  @Nullable Integer runs;

  @Option(names = "--quick", description = "A small comparison, of about a minute.")
  boolean quick;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where results are kept and resumed from. Default: " + DEFAULT_FOLDER + ".")
  Path out = Path.of(DEFAULT_FOLDER);

  @Option(names = "--seed", paramLabel = "N", description = "Of the suite's input. Default: 1.")
  @Nullable Long seed;

  @Option(
      names = "--size",
      paramLabel = "FACTOR",
      description = "Scales the suite's live data and work. Default: 1.")
  @Nullable Double size;

  @Option(
      names = "--iterations",
      paramLabel = "N",
      description = "Of a workload in one run. The first half is warm-up. Default: 10.")
  @Nullable Integer iterations;

  @Option(names = "--timeout", paramLabel = "SECONDS", description = "For one run. Default: 120.")
  int timeout = 120;

  @Option(names = "--stdin", paramLabel = "FILE", description = "The program's standard input.")
  @Nullable Path standardInput;

  @Option(names = "--no-check", description = "Let standard output differ from run to run.")
  boolean unchecked;

  @Parameters(hidden = true)
  List<String> program = new ArrayList<>();

  /** Runs a command line that begins with {@code bench}. */
  static int dispatch(List<String> args) throws IOException {
    if (!BenchJars.areVisible()) {
      return BenchJars.restart(args);
    }
    return switch (args.size() > 1 ? args.get(1) : "") {
      case "micro" -> new BenchMicroCommand().execute(args.subList(2, args.size()));
      case "report" -> new BenchReportCommand().execute(args.subList(2, args.size()));
      default -> new BenchCommand().execute(args.subList(1, args.size()));
    };
  }

  @Override
  int run(List<String> args) throws IOException {
    return new Bench(this).compare(args);
  }
}
