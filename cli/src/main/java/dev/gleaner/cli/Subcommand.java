package dev.gleaner.cli;

import dev.gleaner.api.CollectorProvider;
import dev.gleaner.api.ConfigurationException;
import dev.gleaner.binding.Collectors;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.jar.JarFile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** What all subcommands share: how they parse, their help, and where they find collectors. */
@Command(sortOptions = false, abbreviateSynopsis = true, usageHelpWidth = 100)
abstract class Subcommand {
  @Option(
      names = "--plugin",
      order = 100,
      paramLabel = "JAR_OR_FOLDER",
      description = "Also load the collectors in this jar or class folder. Repeatable.")
  List<Path> plugins = new ArrayList<>();

  @Option(
      names = {"-h", "--help"},
      order = 101,
      usageHelp = true,
      description = "Show this help.")
  private boolean help;

  /** Does the work, with the options parsed from {@code args}, and returns the exit status. */
  abstract int run(List<String> args) throws IOException;

  /** Returns an argument as picocli must see it. */
  String respell(String arg) {
    return arg;
  }

  /**
   * Parses the arguments and runs.
   *
   * @throws ConfigurationException if the user asked for something impossible
   */
  final int execute(List<String> args) throws IOException {
    // As for java: the last of a repeated option wins, and the first operand ends the options.
    CommandLine parser =
        new CommandLine(this)
            .setCommandName("gleaner " + getClass().getAnnotation(Command.class).name())
            .setExpandAtFiles(false)
            .setPosixClusteredShortOptionsAllowed(false)
            .setOverwrittenOptionsAllowed(true)
            .setStopAtPositional(true);
    try {
      parser.parseArgs(args.stream().map(this::respell).toArray(String[]::new));
    } catch (UnmatchedArgumentException e) {
      StringJoiner choices = new StringJoiner(", ");
      for (OptionSpec option : parser.getCommandSpec().options()) {
        choices.add(option.longestName());
      }
      throw new ConfigurationException(
          "unknown option '" + e.getUnmatched().getFirst() + "'; choose from " + choices);
    } catch (ParameterException e) {
      throw new ConfigurationException(String.valueOf(e.getMessage()));
    }
    if (help) {
      parser.usage(System.out);
      return 0;
    }
    return run(args);
  }

  final List<Path> plugins() {
    return plugins;
  }

  /** Chooses a collector. It names refused plugins, one of which the user may have meant. */
  final CollectorProvider select(@Nullable String names) throws IOException {
    Collectors collectors = collectors();
    if (!plugins.isEmpty()) {
      for (CollectorProvider refused : collectors.refused()) {
        String why = refused.whyUnavailable().orElseThrow();
        System.err.println(Main.printable("gleaner: refused '" + refused.name() + "': " + why));
      }
    }
    return collectors.select(names);
  }

  /** Returns the built-in collectors and those of the plugins. */
  final Collectors collectors() throws IOException {
    ClassLoader builtIn = Subcommand.class.getClassLoader();
    if (plugins.isEmpty()) {
      return Collectors.load(builtIn);
    }
    List<URL> urls = new ArrayList<>();
    for (Path plugin : plugins) {
      if (!Files.exists(plugin)) {
        throw new ConfigurationException("--plugin: there is no jar or folder '" + plugin + "'");
      }
      // A class loader skips a damaged jar without a word.
      if (!Files.isDirectory(plugin)) {
        try {
          new JarFile(plugin.toFile()).close();
        } catch (IOException e) {
          throw new ConfigurationException(
              "--plugin: cannot read '" + plugin + "' as a jar: " + e.getMessage());
        }
      }
      urls.add(plugin.toUri().toURL());
    }
    // Never closed: a collector loads classes until the process ends.
    URLClassLoader loader = new URLClassLoader(urls.toArray(URL[]::new), builtIn);
    String services = "META-INF/services/" + CollectorProvider.class.getName();
    if (loader.findResource(services) == null) {
      throw new ConfigurationException(
          "--plugin: no collector in " + plugins + "; a plugin names its own in " + services);
    }
    return Collectors.load(loader);
  }
}
