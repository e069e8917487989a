package dev.gleaner.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What the subcommands that compile a program share: which program, and for which collector. */
abstract class ProgramCommand extends Subcommand {
  @Option(
      names = {"-cp", "-classpath", "--class-path"},
      paramLabel = "PATH",
      description = "Folders, jars and dir/*, separated by colons. Default: CLASSPATH, else '.'.")
  private String classPath = System.getenv().getOrDefault("CLASSPATH", ".");

  @Option(names = "-jar", description = "The program is a jar whose manifest has a Main-Class.")
  private boolean jar;

  @Option(
      names = "--gc",
      paramLabel = "NAME[,NAME...]",
      description =
          "Use the first of these that is available. Default: -Dgleaner.gc, else GLEANER_GC,"
              + " else immix,stock.")
  @Nullable String collector;

  @Option(
      names = "--reload-roots",
      description = "Let objects on the stack move, even on a collector that can pin them.")
  boolean reloadRoots;

  @Option(
      names = "--no-pass",
      paramLabel = "NAME",
      split = ",",
      description = "Leave out a compiler pass.")
  Set<String> skippedPasses = new LinkedHashSet<>();

  /** The program, and what follows it. */
  @Parameters(hidden = true)
  List<String> operands = new ArrayList<>();

  /** Finds, and if need be compiles, the program of this name. */
  final Program program(String name) throws IOException {
    return jar ? Program.inJar(Path.of(name)) : Program.named(name, ClassPath.parse(classPath));
  }
}
