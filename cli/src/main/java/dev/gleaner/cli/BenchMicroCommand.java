package dev.gleaner.cli;

import dev.gleaner.bench.runner.Installation;
import dev.gleaner.binding.Collectors;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code gleaner bench micro}. */
@Command(
    name = "bench micro",
    customSynopsis = "gleaner bench micro [options] [REGEX...] [-- JMH options]",
    description =
        "Time single operations with JMH: all, or those whose names match. '-- -l' lists them.")
final class BenchMicroCommand extends Subcommand {
  @Option(
      names = "--gc",
      paramLabel = "NAME",
      split = ",",
      description = "The collectors. Default: the one that 'run' would use.")
  private List<String> names = new ArrayList<>();

  @Option(names = "--quick", description = "Under two seconds for each, and less exact.")
  private boolean quick;

  @Parameters(hidden = true)
  private List<String> forJmh = new ArrayList<>();

  @Override
  int run(List<String> args) throws IOException {
    Collectors collectors = collectors();
    List<String> chosen =
        names.isEmpty()
            ? List.of(collectors.select(null).name())
            : names.stream().map(name -> collectors.select(name).name()).toList();
    Installation gleaner = Bench.installation(this);
    List<String> classPath =
        Stream.of(gleaner.libraries(), gleaner.benchJars(), gleaner.plugins())
            .flatMap(List::stream)
            .map(Path::toString)
            .toList();

    // JMH's forks inherit this JVM's flags and class path, but nothing from a manifest.
    List<String> command = new ArrayList<>(List.of(Installation.JAVA));
    command.addAll(gleaner.hostFlags());
    command.addAll(
        List.of(
            "--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED",
            "--enable-native-access=ALL-UNNAMED",
            "--sun-misc-unsafe-memory-access=allow",
            "-cp",
            String.join(File.pathSeparator, classPath),
            "org.openjdk.jmh.Main",
            "-p",
            "gc=" + String.join(",", chosen)));
    if (quick) {
      command.addAll(List.of("-wi", "2", "-w", "400ms", "-i", "3", "-r", "200ms"));
    }
    forJmh.stream().filter(arg -> !arg.equals("--")).forEach(command::add);

    Process jmh = new ProcessBuilder(command).inheritIO().start();
    Runtime.getRuntime().addShutdownHook(new Thread(jmh::destroy));
    return jmh.onExit().join().exitValue();
  }
}
