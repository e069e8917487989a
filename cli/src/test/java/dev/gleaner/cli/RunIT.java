package dev.gleaner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gleaner.cli.Launch.Result;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The ways to name a program, and what it is given. */
class RunIT extends CommandFixture {
  @Test
  void everythingAfterTheProgramBelongsToIt() throws Exception {
    write("arguments", "expanded");
    List<String> args =
        List.of(
            "-Xmx1", "--", "--help", "@arguments", "", "a b", "-Dk=v", "\"q\"", "${HOME}", "-h");
    assertThat(launch("run -Xmx16MB Echo").with(args).run().cleanOutput().lines())
        .containsExactlyElementsOf(args);
  }

  @Test
  void propertiesReachTheProgram() throws Exception {
    assertThat(gleaner("run -Da=1 -Da=x=y,z -Dempty Echo ?a ?empty ?unset").cleanOutput())
        .isEqualTo("x=y,z\n\nnull\n");
  }

  @Test
  void theClassPathTakesWildcardsMissingEntriesAndTheVariable() throws Exception {
    jarOfEcho("wild/echo.jar");
    assertThat(gleaner("run -cp missing:wild/* Echo option").cleanOutput()).isEqualTo("option\n");
    assertThat(launch("run Depth").withVariable("CLASSPATH", "wild/*").run().err())
        .contains("Depth", "echo.jar");
  }

  @Test
  void aJarBringsItsMainClassAndClassPath() throws Exception {
    jarOfEcho("app/lib/echo.jar");
    Path manifest = write("app/manifest", "Main-Class: Echo\nClass-Path: lib/echo.jar\n");
    Programs.runTool("jar", "cfm", folder + "/app/app.jar", manifest.toString());
    assertThat(gleaner("run -jar app/app.jar -ea").cleanOutput()).isEqualTo("-ea\n");
    assertThat(gleaner("run app/app.jar bare").cleanOutput()).isEqualTo("bare\n");
  }

  @Test
  void aSourceFileFindsItsNeighboursAndTheClassPath() throws Exception {
    write("src/a/util/Word.java", "package a.util; public enum Word { NEIGHBOUR }");
    write(
        "src/a/app/App.java",
        """
        package a.app;
        class Helper {}
        public class App {
          void main() { new java.util.ArrayList().add(1); IO.println(a.util.Word.NEIGHBOUR); }
        }
        """);
    assertThat(gleaner("run src/a/app/App.java").cleanOutput()).isEqualTo("NEIGHBOUR\n");
    write("my-script.java", "public class Script { void main(String[] a) { Echo.main(a); } }");
    assertThat(gleaner("run my-script.java hi").cleanOutput()).isEqualTo("hi\n");
  }

  @Test
  void aCompactSourceFileRunsAndLeavesNothingBehind(@TempDir Path empty) throws Exception {
    Files.writeString(empty.resolve("Hi.java"), "void main() { IO.println(\"hi\"); }");
    assertThat(Launch.gleaner(empty, "run", "Hi.java").run().cleanOutput()).isEqualTo("hi\n");
    assertThat(empty).isDirectoryNotContaining(Files::isDirectory);
    assertThat(empty).isDirectoryNotContaining("glob:**.class");
  }

  @Test
  void compileErrorsReadAsJavacs() throws Exception {
    write("Wrong.java", "void main() {\n  int n = \"text\";\n}\n");
    Result result = gleaner("run Wrong.java");
    assertThat(result.err())
        .isEqualTo(
            """
            Wrong.java:2: error: incompatible types: String cannot be converted to int
              int n = "text";
                      ^
            1 error
            gleaner: compilation failed
            """);
    assertThat(result.status()).isEqualTo(1);
  }

  @Test
  void theExampleCountsItsTrees() throws Exception {
    String example = Path.of("../examples/programs/BinaryTrees.java").toAbsolutePath().toString();
    assertThat(launch("run -Xmx8m").with(example, "12").run().cleanOutput())
        .startsWith("stretch tree of depth 13: 16383 nodes\n4096 trees of depth 4: 126976 nodes\n")
        .endsWith("long-lived tree of depth 12: 8191 nodes\n");
  }

  @Test
  void recursionGoesAsDeepAsOnHotSpotAndFollowsXss() throws Exception {
    int byDefault = depth(launch("run Depth"));
    assertThat(byDefault).isGreaterThanOrEqualTo(depth(Launch.hotSpot(folder, "Depth")));
    assertThat(depth(launch("run -Xss256k Depth"))).isBetween(1000, byDefault - 1);
  }

  @ParameterizedTest
  @CsvSource({
    "native, Unsupported.unbound",
    "handle, java.lang.invoke.",
    "annotation, Class.getAnnotations",
    "virtual, virtual threads",
    "network, InetAddress.init",
    "define, ClassLoader.defineClass1"
  })
  void whatIsUnsupportedFailsWhenReached(String what, String method) throws Exception {
    Result result = gleaner("run Unsupported " + what);
    assertThat(result.out()).isEqualTo("before\n");
    assertThat(result.err())
        .contains(method, "at Unsupported.reach(Unsupported.java:", "at Unsupported.main(")
        .doesNotContain("at dev.gleaner");
    assertThat(result.status()).isNotZero();
  }

  @Test
  void helpAndVersionGoToStandardOutput() throws Exception {
    assertThat(gleaner("--help").cleanOutput()).contains("run", "collectors");
    assertThat(gleaner("run --help").cleanOutput()).contains("--gc=", "-Xmx", "--plugin");
    assertThat(gleaner("help collectors").cleanOutput()).contains("gleaner collectors", "--json");
    assertThat(gleaner("--version").cleanOutput()).matches("gleaner \\d+\\.\\d+\\.\\d+\\S*\n");
  }

  private static int depth(Launch launch) throws Exception {
    return Integer.parseInt(launch.run().cleanOutput().strip());
  }

  private void jarOfEcho(String name) throws Exception {
    Path jar = folder.resolve(name);
    Files.createDirectories(jar.getParent());
    Programs.runTool("jar", "cf", jar.toString(), "-C", folder.toString(), "Echo.class");
  }
}
