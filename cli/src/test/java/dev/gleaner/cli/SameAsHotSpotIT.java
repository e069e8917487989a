package dev.gleaner.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.github.javaparser.JavaParser;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.gleaner.bench.workloads.HtmlText;
import dev.gleaner.cli.Launch.Result;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commonmark.parser.Parser;
import org.jgrapht.Graph;
import org.jheaps.Heap;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.luaj.vm2.LuaValue;
import org.pcollections.PMap;

/**
 * Every program prints what it prints on HotSpot, on every collector, plain and under stress.
 * {@code src/test/programs/README.md} says how to add one. By default each program runs twice, on
 * collectors taken in turn; {@code -Dprograms=REGEX} runs those that match in every mode on every
 * collector.
 */
class SameAsHotSpotIT {
  private static final List<String> FOLDERS =
      List.of("language", "jdk", "limits", "threads", "references", "libraries");
  private static final List<String> COLLECTORS =
      List.of(System.getProperty("collectors", "immix,immix-full,stock").split(","));
  private static final int SEVERAL_HEAPS = 5;

  @TempDir static Path folder;

  @TestFactory
  List<DynamicNode> programs() throws IOException {
    return compare(folder, ".*", SameAsHotSpotIT::runs);
  }

  private static List<String> runs(String program, String stress) {
    List<String> plain = new ArrayList<>();
    List<String> stressed = new ArrayList<>();
    for (String collector : COLLECTORS) {
      plain.add("--gc=" + collector);
      stressed.add("--gc=%s %s --verify".formatted(collector, stress));
    }
    stressed.add(stressed.getFirst() + " --reload-roots");
    if (System.getProperty("programs") == null) {
      return List.of(inTurn(plain, program), inTurn(stressed, program));
    }
    return Stream.concat(plain.stream(), stressed.stream()).toList();
  }

  /** Picks by a program's name, so that each choice meets many programs. */
  private static String inTurn(List<String> choices, String program) {
    return choices.get(Math.floorMod(program.hashCode(), choices.size()));
  }

  /** Gives the options of each run of a program, from its name and its {@code --stress} option. */
  interface Runs {
    List<String> of(String program, String stress);
  }

  /** Builds the programs whose names match, in a folder, and returns a test for each run. */
  static List<DynamicNode> compare(Path folder, String names, Runs runs) throws IOException {
    List<Path> sources = new ArrayList<>(HugePrograms.write(folder));
    for (String name : FOLDERS) {
      try (Stream<Path> files = Files.list(Programs.ROOT.resolve(name))) {
        files.filter(Files::isRegularFile).sorted().forEach(sources::add);
      }
    }
    sources.removeIf(source -> !mainClass(source).matches(System.getProperty("programs", names)));
    assertThat(sources).isNotEmpty();

    Path classes = folder.resolve("classes");
    String classPath =
        String.join(
            File.pathSeparator,
            classes.toString(),
            Programs.homeOf(HtmlText.class),
            Programs.homeOf(Parser.class),
            Programs.homeOf(JsonParser.class),
            Programs.homeOf(PMap.class),
            Programs.homeOf(Jsoup.class),
            Programs.homeOf(LuaValue.class),
            Programs.homeOf(JavaParser.class),
            Programs.homeOf(Graph.class),
            Programs.homeOf(Heap.class));
    // javac finds the packages that programs use as sources on the class path.
    Programs.compile(
        classes,
        String.join(
            File.pathSeparator,
            classPath,
            Programs.ROOT.resolve("language").toString(),
            Programs.ROOT.resolve("libraries").toString()),
        sources);

    List<DynamicNode> tests = new ArrayList<>();
    for (Path source : sources) {
      tests.add(new Comparison(folder, source, classPath).tests(runs));
    }
    return tests;
  }

  private static String mainClass(Path source) {
    return source.getFileName().toString().replace(".java", "");
  }

  /** One program's runs, which share one run on HotSpot. */
  private static final class Comparison {
    private final Path folder;
    private final Path source;
    private final String text;
    private final List<String> program = new ArrayList<>();
    private Result onHotSpot;

    Comparison(Path folder, Path source, String classPath) throws IOException {
      this.folder = folder;
      this.source = source;
      text = Files.readString(source);
      program.add("-Xmx16m");
      program.addAll(directive("options"));
      program.addAll(List.of("-cp", classPath, mainClass(source)));
    }

    DynamicNode tests(Runs runs) {
      String stress = "--stress=" + directive("stress").stream().findFirst().orElse("8k");
      List<String> all = runs.of(mainClass(source), stress);
      return dynamicContainer(
          mainClass(source),
          all.stream().map(run -> dynamicTest(run, () -> compare(run.split(" ")))));
    }

    private void compare(String... options) throws Exception {
      Result expected = onHotSpot();
      Path file = Files.createTempFile(folder, "stats", ".json");
      Launch launch = Launch.gleaner(folder, "run", "--stats=" + file).with(options).with(program);
      // Each program meets C2 in its plain run on one of our collectors.
      boolean brief = options.length > 1 || options[0].contains("mmtk");
      Result actual = (brief ? launch.briefly() : launch).withInput(input()).run();

      String run = mainClass(source) + " " + String.join(" ", options);
      assertThat(actual.err()).as("standard error of %s", run).isEqualTo(expected.err());
      assertSameLines(run, actual.out(), expected.out());
      assertThat(actual.status()).as("status of %s", run).isEqualTo(expected.status());

      JsonObject stats = JsonParser.parseString(Files.readString(file)).getAsJsonObject();
      long limit = stats.get("maxHeapBytes").getAsLong();
      assertThat(stats.get("peakCommittedBytes").getAsLong()).as(run).isBetween(1L, limit);
      if (source.getParent().endsWith("libraries")) {
        assertThat(stats.get("bytesAllocated").getAsLong())
            .as(run)
            .isGreaterThan(SEVERAL_HEAPS * limit);
      }
    }

    /** Reports the first line that differs, where a plain comparison would print both outputs. */
    private static void assertSameLines(String run, String actual, String expected) {
      String[] actualLines = actual.split("\n", -1);
      String[] expectedLines = expected.split("\n", -1);
      for (int i = 0; i < Math.min(actualLines.length, expectedLines.length); i++) {
        assertThat(actualLines[i]).as("line %d of %s", i + 1, run).isEqualTo(expectedLines[i]);
      }
      assertThat(actualLines.length).as("lines of %s", run).isEqualTo(expectedLines.length);
    }

    private synchronized Result onHotSpot() throws Exception {
      if (onHotSpot == null) {
        onHotSpot =
            Launch.hotSpot(folder)
                .with(directive("hotspot"))
                .with(program)
                .withInput(input())
                .run();
      }
      // A program that is broken on HotSpot would pass by being as broken on Gleaner.
      assertThat(onHotSpot.out()).isNotEmpty();
      if (directive("stderr").isEmpty()) {
        onHotSpot.cleanOutput();
      }
      return onHotSpot;
    }

    private String input() {
      return String.join(" ", directive("input"));
    }

    private List<String> directive(String name) {
      return Pattern.compile("(?m)^// " + name + ": (.*)")
          .matcher(text)
          .results()
          .flatMap(match -> Stream.of(match.group(1).split(" ")))
          .toList();
    }
  }
}
