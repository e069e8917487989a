package dev.gleaner.cli;

import dev.gleaner.api.CollectorProvider;
import dev.gleaner.cli.Launch.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * A working directory with the classes of the {@code command} programs in it, and a plugin both as
 * the folder {@code plugin} and as {@code plugin.jar}.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Execution(ExecutionMode.CONCURRENT)
abstract class CommandFixture {
  Path folder;

  @BeforeAll
  void buildPrograms(@TempDir Path temporary) throws IOException {
    folder = temporary;
    Path sources = Programs.ROOT.resolve("command");
    try (Stream<Path> files = Files.list(sources)) {
      Programs.compile(folder, folder.toString(), files.filter(Files::isRegularFile).toList());
    }
    Path plugin = folder.resolve("plugin");
    Programs.compile(
        plugin,
        Programs.homeOf(CollectorProvider.class),
        List.of(sources.resolve("plugin/Borrowed.java")));
    write(
        "plugin/META-INF/services/" + CollectorProvider.class.getName(),
        "Borrowed\nBorrowed$Absent\n");
    Programs.runTool("jar", "cf", plugin + ".jar", "-C", plugin.toString(), ".");
  }

  /** Prepares the command. Its arguments are separated by spaces. */
  Launch launch(String args) throws IOException {
    return Launch.gleaner(folder, args.split(" ")).briefly();
  }

  Result gleaner(String args) throws IOException, InterruptedException {
    return launch(args).run();
  }

  Path write(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }
}
