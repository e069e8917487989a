package dev.gleaner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;

/** Finds and builds the programs that the tests run. */
final class Programs {
  static final Path ROOT = Path.of("src/test/programs").toAbsolutePath();

  private Programs() {}

  static void compile(Path classes, String classPath, List<Path> sources) {
    List<String> args = new ArrayList<>(List.of("-d", classes.toString(), "-cp", classPath));
    sources.forEach(source -> args.add(source.toString()));
    runTool("javac", args.toArray(String[]::new));
  }

  static void runTool(String name, String... args) {
    StringWriter output = new StringWriter();
    PrintWriter writer = new PrintWriter(output);
    int status = ToolProvider.findFirst(name).orElseThrow().run(writer, writer, args);
    assertThat(status).as("%s said: %s", name, output).isZero();
  }

  /** Returns the jar or folder that holds a class. */
  static String homeOf(Class<?> type) {
    try {
      return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI()).toString();
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }
}
