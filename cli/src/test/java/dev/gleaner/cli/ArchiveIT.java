package dev.gleaner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The release archive, unpacked somewhere else. */
class ArchiveIT {
  @Test
  void runsThroughALinkWithoutMavenOrCargo(@TempDir Path folder) throws Exception {
    String name = "gleaner-" + System.getProperty("gleaner.version");
    Path place = Files.createDirectories(folder.resolve("my tools"));
    new Launch(place, "tar", "xzf", Launch.JAR.resolveSibling(name + ".tar.gz").toString())
        .run()
        .cleanOutput();
    Path link =
        Files.createSymbolicLink(folder.resolve("gleaner"), place.resolve(name + "/bin/gleaner"));
    Path path = Files.createDirectories(folder.resolve("path"));
    for (String tool : List.of("bash", "readlink", "dirname", "mv", "rm", "touch")) {
      Files.createSymbolicLink(path.resolve(tool), Path.of("/bin", tool));
    }
    List<String> outputs = new ArrayList<>();
    for (List<String> args :
        List.of(
            List.of(
                "run",
                "-Xmx8m",
                place.resolve(name + "/examples/programs/BinaryTrees.java").toString(),
                "10"),
            List.of("tck", "--gc=stock", "--test=aSoft"),
            List.of("bench", "--help"))) {
      outputs.add(
          new Launch(folder, link.toString())
              .with(args)
              .withVariable("PATH", path.toString())
              .withVariable("JAVA_HOME", System.getProperty("java.home"))
              .run()
              .cleanOutput());
    }
    assertThat(String.join("", outputs))
        .contains("depth 10: 2047 nodes", "stock: 1 passed", "--workloads");
    assertThat(place.resolve(name + "/gleaner.aot")).exists();
  }
}
