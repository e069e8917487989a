package dev.gleaner.cli;

import dev.gleaner.api.CollectorProvider;
import dev.gleaner.api.ConfigurationException;
import dev.gleaner.bench.results.ResultsFile;
import dev.gleaner.bench.runner.Comparison;
import dev.gleaner.bench.runner.Contender;
import dev.gleaner.bench.runner.HeapSize;
import dev.gleaner.bench.runner.Installation;
import dev.gleaner.bench.runner.Subject;
import dev.gleaner.bench.runner.Suite;
import dev.gleaner.binding.Collectors;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the options of {@code gleaner bench} into a comparison, and runs it. */
final class Bench {
  /** The status of a process that Ctrl-C ended. */
  private static final int INTERRUPTED = 130;

  /** What options default to. Of {@code collectors}, only the available ones are taken. */
  private record Defaults(
      List<String> collectors,
      List<String> hotSpot,
      List<Suite> workloads,
      int runs,
      double size,
      int iterations) {}

  private static final Defaults USUAL =
      new Defaults(
          List.of("immix", "stock", "mmtk:StickyImmix", "mmtk:GenImmix"),
          List.of("hotspot:Parallel", "hotspot:G1"),
          List.of(Suite.values()),
          3,
          1,
          10);
  private static final Defaults QUICK =
      new Defaults(
          List.of("immix", "stock"),
          List.of("hotspot:G1"),
          List.of(Suite.BINARY_TREES, Suite.SPLAY, Suite.GSON),
          2,
          0.5,
          6);

  /** For the estimate: a run's start, and one iteration at size 1. */
  private static final double START_SECONDS = 0.6;

  private static final double ITERATION_SECONDS = 0.25;

  private final BenchCommand options;
  private final Defaults defaults;
  private final Installation gleaner;
  private final double size;
  private final int iterations;

  Bench(BenchCommand options) throws IOException {
    this.options = options;
    defaults = options.quick ? QUICK : USUAL;
    gleaner = installation(options);
    size = positive("--size", options.size, defaults.size());
    iterations = positive("--iterations", options.iterations, defaults.iterations());
  }

  static Installation installation(Subcommand command) throws IOException {
    return new Installation(
        Main.class.getPackage().getImplementationVersion(),
        ManagementFactory.getRuntimeMXBean().getInputArguments(),
        BenchJars.commandJar(),
        BenchJars.libraries(),
        BenchJars.list(),
        command.plugins());
  }

  int compare(List<String> args) throws IOException {
    List<String> heaps = options.heaps.isEmpty() ? List.of("1.5x", "3x") : options.heaps;
    Comparison comparison =
        new Comparison(
            options.program.isEmpty() ? suite() : List.of(program()),
            contenders(),
            heaps.stream().map(HeapSize::parse).distinct().sorted(HeapSize.ORDER).toList(),
            positive("--runs", options.runs, defaults.runs()),
            Duration.ofSeconds(positive("--timeout", options.timeout, 0)),
            !options.unchecked,
            START_SECONDS + ITERATION_SECONDS * size * iterations);
    try (ResultsFile file = openResults()) {
      comparison.run(gleaner, ("gleaner bench " + String.join(" ", args)).strip(), file);
      return BenchReportCommand.publish(file.results(), options.out).hasErrors() ? 1 : 0;
    } catch (InterruptedException e) {
      return INTERRUPTED;
    }
  }

  private ResultsFile openResults() throws IOException {
    try {
      return ResultsFile.open(Files.createDirectories(options.out).resolve(ResultsFile.NAME));
    } catch (FileSystemException e) {
      throw new ConfigurationException("--out: cannot write in '" + options.out + "': " + e);
    }
  }

  private List<Contender> contenders() throws IOException {
    Collectors collectors = options.collectors();
    List<CollectorProvider> available =
        collectors.all().stream().filter(each -> each.whyUnavailable().isEmpty()).toList();
    List<String> names = available.stream().map(CollectorProvider::name).toList();
    List<String> usual = defaults.collectors().stream().filter(names::contains).toList();
    List<String> labels = new ArrayList<>();
    if (options.collectorLabels.isEmpty()) {
      available.stream()
          .filter(each -> each.getClass().getClassLoader() != Bench.class.getClassLoader())
          .forEach(plugin -> labels.add(plugin.name()));
      labels.addAll(usual);
      labels.addAll(defaults.hotSpot());
    }
    for (String label : options.collectorLabels) {
      if (label.equals("all")) {
        Stream.of(usual, names, Contender.hotSpotNames()).forEach(labels::addAll);
      } else {
        labels.add(label);
      }
    }
    return labels.stream()
        .map(label -> Contender.parse(label, collectors, gleaner))
        .distinct()
        .toList();
  }

  private List<Subject> suite() throws IOException {
    if (options.standardInput != null) {
      throw new ConfigurationException("--stdin is for a program of your own, named after --");
    }
    List<Suite> chosen =
        options.workloads.isEmpty()
            ? defaults.workloads()
            : options.workloads.stream().map(Suite::named).distinct().toList();
    List<Subject> subjects = new ArrayList<>();
    for (Suite workload : chosen) {
      long seed = Objects.requireNonNullElse(options.seed, 1L);
      subjects.add(workload.subject(gleaner, seed, size, iterations));
    }
    return subjects;
  }

  /** Takes those options of {@code run} that mean the same to {@code java}, and then a program. */
  private Subject program() throws IOException {
    if (!options.workloads.isEmpty()
        || Stream.of(options.seed, options.size, options.iterations).anyMatch(Objects::nonNull)) {
      throw new ConfigurationException(
          "--workloads, --seed, --size and --iterations are for the suite, which '%s' replaces"
              .formatted(String.join(" ", options.program)));
    }
    Path input = options.standardInput;
    if (input != null && !Files.isRegularFile(input)) {
      throw new ConfigurationException("--stdin: there is no file '" + input + "'");
    }
    List<String> rest = new ArrayList<>(options.program);
    List<String> flags = new ArrayList<>();
    String classPath = System.getenv().getOrDefault("CLASSPATH", ".");
    boolean jar = false;
    while (!rest.isEmpty() && rest.getFirst().startsWith("-")) {
      String flag = rest.removeFirst();
      if (flag.matches("-cp|-classpath|--class-path") && !rest.isEmpty()) {
        classPath = rest.removeFirst();
      } else if (flag.equals("-jar")) {
        jar = true;
      } else if (flag.matches("(?s)-D.+|-Xss.+|-ea|-enableassertions")) {
        flags.add(flag);
      } else {
        throw new ConfigurationException(
            "after --, '%s' is not one of -cp PATH, -jar, -D, -Xss and -ea; --heaps and --gc go before"
                .formatted(flag));
      }
    }
    if (rest.isEmpty()) {
      throw new ConfigurationException("no program after --; give Main, File.java or -jar app.jar");
    }
    String name = rest.removeFirst();
    Program program =
        jar ? Program.inJar(Path.of(name)) : Program.named(name, ClassPath.parse(classPath));
    return Subject.of(flags, program.classPath(), program.mainClass(), rest, input);
  }

  private static <T extends Number> T positive(String option, @Nullable T given, T otherwise) {
    T value = given == null ? otherwise : given;
    if (!(value.doubleValue() > 0 && Double.isFinite(value.doubleValue()))) {
      throw new ConfigurationException(option + " must be above 0, not " + value);
    }
    return value;
  }
}
