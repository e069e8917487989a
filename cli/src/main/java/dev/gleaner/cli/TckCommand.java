package dev.gleaner.cli;

import dev.gleaner.api.CollectorProvider;
import dev.gleaner.api.ConfigurationException;
import dev.gleaner.binding.HeapOptions;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code gleaner tck}. */
@Command(name = "tck", description = "Run the conformance kit on a collector.")
final class TckCommand extends Subcommand {
  @Option(names = "--gc", required = true, paramLabel = "NAME", description = "The collector.")
  private String collector = "";

  @Option(
      names = "--gc-option",
      paramLabel = "KEY=VALUE",
      description = "Set one of the collector's own options. Repeatable.")
  private Map<String, String> options = new LinkedHashMap<>();

  @Option(
      names = "--test",
      paramLabel = "NAME",
      description = "Run only this check, or those whose names contain NAME.")
  private String test = "";

  @Option(names = "--seed", paramLabel = "N", description = "Seed the random runs. Default: 1.")
  private long seed = 1;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "Fail a check as hung after this long. Default: 120.")
  private int timeoutSeconds = 120;

  @Override
  int run(List<String> args) throws IOException {
    if (timeoutSeconds < 1) {
      throw new ConfigurationException("--timeout: choose 1 second or more");
    }
    CollectorProvider provider = select(collector);
    HeapOptions settings = new HeapOptions();
    options.forEach(settings::collectorOption);
    settings.check(provider);

    // The kit's jars are off the class path, where every start would open them.
    Path jar = Path.of(System.getProperty("java.class.path")).toAbsolutePath();
    StringJoiner classPath = new StringJoiner(File.pathSeparator).add(jar.toString());
    List<URL> kit = new ArrayList<>();
    for (Path file : ClassPath.parse(jar.resolveSibling("lib/tck/*").toString())) {
      kit.add(file.toUri().toURL());
      classPath.add(file.toString());
    }
    plugins.forEach(plugin -> classPath.add(plugin.toString()));
    try (URLClassLoader loader = new URLClassLoader(kit.toArray(URL[]::new))) {
      Object passed =
          loader
              .loadClass("dev.gleaner.tck.Kit")
              .getMethod(
                  "run",
                  String.class,
                  Map.class,
                  String.class,
                  String.class,
                  long.class,
                  int.class,
                  String.class)
              .invoke(
                  null,
                  provider.name(),
                  options,
                  classPath.toString(),
                  test,
                  seed,
                  timeoutSeconds,
                  replayCommand(provider));
      return passed.equals(true) ? 0 : 1;
    } catch (InvocationTargetException e) {
      throw e.getCause() instanceof ConfigurationException mistake
          ? mistake
          : new IllegalStateException(e.getCause());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("the kit is missing from lib/tck", e);
    }
  }

  private String replayCommand(CollectorProvider provider) {
    StringJoiner command =
        new StringJoiner(" ").add("gleaner tck").add(quoted("--gc=" + provider.name()));
    plugins.forEach(plugin -> command.add("--plugin").add(quoted(plugin.toString())));
    options.forEach((key, value) -> command.add("--gc-option").add(quoted(key + "=" + value)));
    return command.toString();
  }

  private static String quoted(String word) {
    return word.matches("[\\w./:=+-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
