package dev.gleaner.bench.results;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.gleaner.api.ConfigurationException;
import dev.gleaner.bench.results.Measurement.Iteration;
import dev.gleaner.bench.results.Measurement.Pause;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResultsFileTest {
  /** A real file, which every later release must open. Never regenerate it: add another. */
  private static final Path STORED = Path.of("src/test/resources/format-1.jsonl");

  private static final Baseline ANOTHER = new Baseline("caf\u00e9", "in", "out", 1.5, null);

  private Path file;
  private String text;

  @BeforeEach
  void prepare(@TempDir Path folder) throws IOException {
    file = folder.resolve(ResultsFile.NAME);
    text = Files.readString(STORED);
  }

  @Test
  void opensFormatOne() throws IOException {
    Results results = ResultsFile.read(STORED);
    Plan plan = results.lastPlan().orElseThrow();
    assertThat(plan.workloads().keySet()).containsExactly("splay", "server");
    assertThat(plan.collectors()).containsExactly("immix", "stock", "hotspot:G1");
    assertThat(results.baseline(plan.workloads().get("splay")).orElseThrow().minHeapBytes())
        .isEqualTo(8 << 20);
    List<Run> runs = results.runsOf(plan);
    assertThat(runs).hasSize(20).filteredOn(run -> run.result().succeeded()).hasSize(12);
    assertThat(runs.getFirst().result().wallMillis()).isEqualTo(1480.691);
    assertThat(runs.getFirst().result().steadyMillis()).isEqualTo(53.041);
    assertThat(results.entries().stream().map(EntryFormat::write)).isEqualTo(text.lines().toList());
  }

  @Test
  void appendsAfterALastLineThatWasCutAnywhere() throws IOException {
    List<Entry> all = ResultsFile.read(STORED).entries();
    int lastLine = text.lastIndexOf('\n', text.length() - 2) + 1;
    for (int length :
        new int[] {lastLine + 1, lastLine + 11, text.length() - 2, text.length() - 1}) {
      Files.writeString(file, text.substring(0, length));
      List<Entry> kept = length == text.length() - 1 ? all : all.subList(0, all.size() - 1);
      assertThat(ResultsFile.read(file).entries()).isEqualTo(kept);
      try (ResultsFile opened = ResultsFile.open(file)) {
        opened.append(ANOTHER);
      }
      assertThat(ResultsFile.read(file)).isEqualTo(new Results(kept).with(ANOTHER));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "format":1,"kind":"plan" | "format":2,"kind":"new" | 3 | format 2, and this Gleaner reads format 1
          "format":1,              | ''                      | 1 | no format version
          "wallMillis":1480.691,   | ''                      | 4 | wallMillis' is missing
          "outcome":"ok"           | "outcome":"fine"        | 4 | "fine" is unknown
          "runs":2}                | "runs":2                | 3 | not one JSON object
          """)
  void refusesDamageAndLeavesTheFileAlone(String from, String to, int line, String reason)
      throws IOException {
    Files.writeString(file, text.replace(from, to));
    assertThatThrownBy(() -> ResultsFile.open(file))
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContainingAll("line " + line + " ", reason);
    assertThat(file).hasContent(text.replace(from, to));
  }

  @Test
  void doesNotTakeAForeignFileForATornLine() throws IOException {
    Files.writeString(file, "my notes");
    assertThatThrownBy(() -> ResultsFile.open(file)).isInstanceOf(ConfigurationException.class);
    assertThat(file).hasContent("my notes");
  }

  @Test
  void steadyStateIsTheSecondHalfLessThePausesInIt() {
    Measurement run =
        new Measurement(
            Outcome.OK,
            null,
            "",
            500,
            500,
            47,
            0,
            List.of(new Iteration(100, 100), new Iteration(200, 50)),
            Map.of(),
            List.of(
                new Pause(110, 30, null, null),
                new Pause(198, 5, null, null),
                new Pause(220, 7, null, null),
                new Pause(300, 5, null, null)));
    assertThat(run.steadyMillis()).isEqualTo(50);
    assertThat(run.steadyMutatorMillis()).isCloseTo(50 - 3 - 7, within(1e-9));
  }
}
