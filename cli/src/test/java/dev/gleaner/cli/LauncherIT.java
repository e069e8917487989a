package dev.gleaner.cli;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gleaner.cli.Launch.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The script {@code ./gleaner}, in a checkout whose {@code ./build} only copies the jars. */
class LauncherIT {
  @TempDir Path folder;
  private Path checkout;
  private Path link;

  @BeforeEach
  void checkOut() throws IOException {
    checkout = folder.resolve("a checkout");
    for (String name :
        List.of(
            "gleaner",
            "build",
            "pom.xml",
            "cli/pom.xml",
            ".mvn/find-jdk.sh",
            "cli/src/main/launcher/launch.sh",
            "cli/src/main/launcher/jit.json",
            "cli/src/main/launcher/jvm.options")) {
      Files.createDirectories(checkout.resolve(name).getParent());
      Files.copy(Path.of("..", name), checkout.resolve(name), COPY_ATTRIBUTES);
    }
    buildWith("sleep 0.3; cp -r \"$JARS\"/{gleaner.jar,lib} cli/target/quick");
    link = Files.createSymbolicLink(folder.resolve("link"), checkout.resolve("gleaner"));
  }

  @Test
  void buildsOnceForTwoAtOnceAndAgainOnlyAfterAChange() throws Exception {
    Path source = Files.writeString(checkout.resolve("cli/src/main/Source.java"), "");
    Launch first = version().start();
    Launch second = version().start();
    assertThat(first.finish().cleanOutput()).startsWith("gleaner ");
    assertThat(second.finish().cleanOutput()).startsWith("gleaner ");
    version().run().cleanOutput();
    assertThat(builds()).isEqualTo(1);

    Files.writeString(source, "edited");
    version().run().cleanOutput();
    assertThat(builds()).isEqualTo(2);

    Files.delete(source);
    version().run().cleanOutput();
    assertThat(builds()).isEqualTo(3);
  }

  @Test
  void aFailedBuildShowsItsOutputAndIsTriedAgain() throws Exception {
    buildWith("exit 1");
    for (int attempt = 1; attempt <= 2; attempt++) {
      assertThat(version().run())
          .isEqualTo(new Result(1, "", "Maven's output\ngleaner: the build failed\n"));
      assertThat(builds()).isEqualTo(attempt);
    }
  }

  private void buildWith(String commands) throws IOException {
    Files.writeString(
        checkout.resolve("build"),
        """
        #!/usr/bin/env bash
        cd "$(dirname "$0")"
        echo "Maven's output" | tee -a builds
        """
            + commands);
  }

  private Launch version() throws IOException {
    return new Launch(folder, link.toString(), "--version")
        .withVariable("JAVA_HOME", System.getProperty("java.home"))
        .withVariable("JARS", Launch.JAR.getParent().toString());
  }

  private int builds() throws IOException {
    return Files.readAllLines(checkout.resolve("builds")).size();
  }
}
