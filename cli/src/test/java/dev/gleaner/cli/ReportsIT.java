package dev.gleaner.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.gleaner.cli.Launch.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code --stats}, {@code --events} and {@code -verbose:gc}. */
class ReportsIT extends CommandFixture {
  /** What the program {@code Allocate} asks for, without headers. */
  private static final double ALLOCATED = 64 << 20;

  @ParameterizedTest
  @CsvSource({"immix, true", "stock, false"})
  void theThreeReportsAgree(String collector, boolean moves) throws Exception {
    Result result =
        gleaner(
            "run --gc=%1$s -Xmx8m -verbose:gc --stats=%1$s.json --events=%1$s.jsonl Allocate return"
                .formatted(collector));
    assertThat(result.out()).isEqualTo("allocated\n");
    JsonObject stats = read(collector + ".json").getFirst();
    List<JsonObject> events = read(collector + ".jsonl");

    assertThat(stats.keySet())
        .contains("gcCpuMillis", "maxTimeToSafepointMillis", "finalizersRun", "finalizersInlined");
    assertThat(stats.get("collector").getAsString()).isEqualTo(collector);
    assertThat(number(stats, "bytesAllocated")).isBetween(ALLOCATED, 1.5 * ALLOCATED);
    assertThat(number(stats, "peakCommittedBytes")).isBetween(1.0, 8.0 * (1 << 20));
    assertThat(number(stats, "bytesMoved") > 0).isEqualTo(moves);

    assertThat(events).hasSize(stats.get("collections").getAsInt()).hasSizeGreaterThan(8);
    assertThat(sum(events, "bytesMoved")).isEqualTo(number(stats, "bytesMoved"));
    assertThat(sum(events, "pauseMillis"))
        .isCloseTo(number(stats, "gcMillis"), within(0.001 * events.size()));
    assertThat(events.stream().map(event -> number(event, "pauseMillis")).max(Double::compare))
        .contains(number(stats, "maxPauseMillis"));
    assertThat(number(stats, "gcMillis")).isLessThan(number(stats, "wallMillis"));
    assertThat(events.getFirst().get("cause").getAsString()).isEqualTo("allocation");
    assertThat(number(events.getFirst(), "usedBytesAfter"))
        .isLessThan(number(events.getFirst(), "usedBytesBefore"));

    List<String> log = result.err().lines().toList();
    assertThat(log).hasSize(1 + events.size());
    assertThat(log.getFirst()).endsWith("Using " + collector + ", -Xmx8m");
    assertThat(log.getLast())
        .matches(
            "\\[[\\d.]+s]\\[gc] GC\\(%d\\) Pause Full \\(explicit\\) [\\d.]+M->[\\d.]+M\\([\\d.]+M\\) [\\d.]+ms( pinned .*K)?"
                .formatted(events.size() - 1));
  }

  @Test
  void stressCollectsAtItsIntervalMinorAndFullInTurn() throws Exception {
    gleaner("run --stress=512k --events=stress.jsonl Allocate return").cleanOutput();
    List<Boolean> full =
        read("stress.jsonl").stream()
            .filter(event -> event.get("cause").getAsString().equals("stress"))
            .map(event -> event.get("full").getAsBoolean())
            .toList();
    assertThat(full).hasSizeBetween(128, 160).startsWith(false, true, false, true);
  }

  @ParameterizedTest
  @CsvSource({"exit, 3", "throw, 1", "spin, 143"})
  void statisticsAreWrittenHoweverTheProgramEnds(String ending, int status) throws Exception {
    Launch launch = launch("run -Xmx8m --stats=%1$s.json Allocate %1$s".formatted(ending)).start();
    Result result = ending.equals("spin") ? launch.interruptAfterOutput() : launch.finish();
    assertThat(result.status()).isEqualTo(status);
    assertThat(number(read(ending + ".json").getFirst(), "bytesAllocated"))
        .isGreaterThan(ALLOCATED);
  }

  private List<JsonObject> read(String name) throws IOException {
    return Files.readAllLines(folder.resolve(name)).stream()
        .map(line -> JsonParser.parseString(line).getAsJsonObject())
        .toList();
  }

  private static double number(JsonObject json, String name) {
    return json.get(name).getAsDouble();
  }

  private static double sum(List<JsonObject> events, String name) {
    return events.stream().mapToDouble(event -> number(event, name)).sum();
  }
}
