package dev.gleaner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import dev.gleaner.bench.results.Measurement;
import dev.gleaner.bench.results.Outcome;
import dev.gleaner.bench.results.Results;
import dev.gleaner.bench.results.ResultsFile;
import dev.gleaner.bench.results.Run;
import dev.gleaner.cli.Launch.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code gleaner bench}, at sizes too small to say anything about speed. */
class BenchIT extends CommandFixture {
  @Test
  void everyWorkloadPrintsWhatItDoesOnHotSpot() throws Exception {
    Result result =
        gleaner("bench --out=suite --gc=immix --heaps=16m --runs=1 --size=0.02 --iterations=2");
    assertThat(result.status()).as(result.err()).isZero();
    assertThat(runs("suite")).hasSize(12).allMatch(run -> run.result().succeeded());
    assertThat(result.out()).contains("Request latency");
  }

  @Test
  void measuresEveryKindOfCollectorAndResumes() throws Exception {
    String command =
        "bench --out=kinds --workloads=binary-trees --size=0.1 --iterations=4 --heaps=4x --runs=1"
            + " --gc=stock+gc-threads=1,hotspot:Serial,hotspot:Parallel+UseAdaptiveSizePolicy=false,"
            + "hotspot:G1,hotspot:Shenandoah,hotspot:Z";
    Result first = gleaner(command);
    assertThat(first.out()).contains("stock+gc-threads=1 divided by", "The fastest on HotSpot");
    assertThat(folder.resolve("kinds/report.html")).isNotEmptyFile();
    assertThat(runs("kinds")).hasSize(6);
    for (Run run : runs("kinds")) {
      Measurement result = run.result();
      assertThat(result.outcome()).as(run.collector()).isEqualTo(Outcome.OK);
      assertThat(result.cpuMillis()).isPositive();
      assertThat(result.peakResidentBytes()).isGreaterThan(8 << 20);
      assertThat(result.iterations()).hasSize(4);
      assertThat(result.pauses())
          .allMatch(pause -> pause.at() > 0 && pause.at() < result.wallMillis());
      // Pauses fall into iterations only if both are on one clock.
      assertThat(result.steadyMutatorMillis())
          .as(run.collector())
          .isLessThan(result.steadyMillis());
    }

    Path file = folder.resolve("kinds").resolve(ResultsFile.NAME);
    String text = Files.readString(file);
    Files.writeString(file, text.substring(0, text.length() - 20));
    assertThat(gleaner("bench report kinds").out()).contains("hotspot:Z completed 0 of 1");
    assertThat(gleaner(command).err()).contains("5 runs are done", "1 runs to make, and about 0");
    assertThat(runs("kinds")).hasSize(6);

    // Other host flags stand for another build: its runs are new, its minimum heap is not.
    Result rebuilt =
        launch(command.replaceFirst("--gc=.*", "--gc=hotspot:G1")).withHostFlags("-Xss2m").run();
    assertThat(rebuilt.err()).contains("none is used", "1 runs to make, and about 0");
  }

  @Test
  void tellsTheWaysInWhichAProgramGoesWrong() throws Exception {
    write("moods", "wrong hang exhaust fail");
    Result result =
        gleaner(
            "bench --out=moods-out --gc=hotspot:G1 --heaps=8m,16m,24m,32m,64m --runs=1 --timeout=6"
                + " --stdin=moods -- -cp . -Dgreeting=hello Moody --help");
    assertThat(runs("moods-out").stream().map(run -> run.result().outcome()))
        .containsExactly(
            Outcome.WRONG_OUTPUT,
            Outcome.TIMED_OUT,
            Outcome.OUT_OF_MEMORY,
            Outcome.FAILED,
            Outcome.OK);
    assertThat(result.out()).contains("exit status 3", "completed 1 of 5 cases");
    assertThat(result.status()).isOne();
  }

  @Test
  void comparesAPluginOnAProgramWhoseOutputIsNotChecked() throws Exception {
    Result result =
        gleaner(
            "bench --out=own --plugin=plugin.jar --gc=borrowed --heaps=8m --runs=1 --no-check -- Echo");
    assertThat(result.err()).contains("about 0 on G1");
    assertThat(runs("own")).singleElement().matches(run -> run.result().succeeded());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --gc=G1             | hotspot:G1
          --gc=immix+colour=1 | no option 'colour'
          --workloads=nope    | choose from gcbench
          --runs=0            | --runs must be above 0
          -- -Xmx8m Echo      | --heaps and --gc go before
          report absent       | no results at 'absent'
          """)
  void namesAMistakeBeforeRunningAnything(String options, String message) throws Exception {
    Result result = gleaner("bench " + options);
    assertThat(result.err()).contains(message).hasLineCount(1);
    assertThat(result.status()).isEqualTo(2);
  }

  @Test
  void everyMicrobenchmarkRuns() throws Exception {
    Result result =
        gleaner(
            "bench micro --gc=immix -- -f 0 -wi 0 -i 1 -r 1ms -foe true -rf json -rff micro.json");
    assertThat(result.status()).as(result.out()).isZero();
    List<JsonElement> scores =
        JsonParser.parseString(Files.readString(folder.resolve("micro.json")))
            .getAsJsonArray()
            .asList();
    assertThat(scores.toString()).contains("Raw.pin", "Tracing.evacuation", "queuedFinalizer");
    assertThat(scores)
        .allMatch(
            each ->
                each.getAsJsonObject().getAsJsonObject("primaryMetric").get("score").getAsDouble()
                    > 0);
  }

  @Test
  void otherCommandsDoNotOpenItsJars() throws IOException {
    try (JarFile jar = new JarFile(Launch.JAR.toFile())) {
      assertThat(jar.getManifest().getMainAttributes().getValue("Class-Path"))
          .contains("vm-java")
          .doesNotContain("bench", "jmh", "echarts", "jsoup");
    }
  }

  private List<Run> runs(String out) throws IOException {
    Results results = ResultsFile.read(folder.resolve(out).resolve(ResultsFile.NAME));
    return results.runsOf(results.lastPlan().orElseThrow());
  }
}
