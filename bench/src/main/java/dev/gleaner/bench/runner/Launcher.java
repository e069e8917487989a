package dev.gleaner.bench.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gleaner.bench.results.Measurement;
import dev.gleaner.bench.results.Measurement.Iteration;
import dev.gleaner.bench.results.Measurement.Pause;
import dev.gleaner.bench.results.Outcome;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs one program on one collector, and judges how it went. */
final class Launcher {
  private static final Pattern ITERATION =
      Pattern.compile("(?m)^iteration \\d+ took (\\d{1,18}) us from nanoTime (\\d{1,18})$");
  private static final Pattern LATENCY =
      Pattern.compile("(?m)^latency (\\d{1,4}) permille (\\d{1,18}) ns$");
  private static final Pattern EXHAUSTION =
      Pattern.compile(
          "OutOfMemoryError|Too small maximum heap|GC triggered before VM initialization");
  private static final int DETAIL_LENGTH = 300;

  private Launcher() {}

  /**
   * Measures one run.
   *
   * @param heapBytes both the smallest and the largest heap, or zero for the collector's default
   * @param expectedOutput the digest that standard output must have, if any
   */
  static Measurement measure(
      Subject subject,
      Contender contender,
      long heapBytes,
      Duration limit,
      @Nullable String expectedOutput)
      throws IOException, InterruptedException {
    Path logs = Files.createTempDirectory("gleaner-bench");
    try {
      List<String> command = contender.command(logs);
      if (heapBytes > 0) {
        command.addAll(List.of("-Xms" + heapBytes, "-Xmx" + heapBytes));
      }
      command.addAll(subject.command());
      Path out = logs.resolve("out");
      Path err = logs.resolve("err");
      ProcessBuilder builder =
          new ProcessBuilder(command).redirectOutput(out.toFile()).redirectError(err.toFile());
      if (subject.standardInput() != null) {
        builder.redirectInput(subject.standardInput().toFile());
      }
      // They would override a contender's flags. Gleaner's host flags already include them.
      List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")
          .forEach(builder.environment()::remove);

      Child child = Child.run(builder, limit);
      String output = new Digest().addContent(out).finish();
      String errors = new String(Files.readAllBytes(err), UTF_8);
      Outcome outcome = Outcome.OK;
      String detail = null;
      List<Pause> pauses = List.of();
      if (child.timedOut()) {
        outcome = Outcome.TIMED_OUT;
        detail = "still running after " + limit.toSeconds() + " s";
      } else if (child.status() != 0) {
        outcome = EXHAUSTION.matcher(errors).find() ? Outcome.OUT_OF_MEMORY : Outcome.FAILED;
        detail = "exit status " + child.status() + complaint(errors);
      } else if (expectedOutput != null && !expectedOutput.equals(output)) {
        outcome = Outcome.WRONG_OUTPUT;
        detail = "standard output differs from that on HotSpot's G1" + complaint(errors);
      } else {
        pauses = contender.pauses(logs, child.launched());
      }
      return new Measurement(
          outcome,
          detail,
          output,
          millis((double) child.wallNanos()),
          child.cpuMillis(),
          millis(pauses.stream().mapToDouble(Pause::millis).sum() * 1e6),
          child.peakResidentBytes(),
          iterations(errors, child.launched()),
          latencies(errors),
          pauses);
    } finally {
      try (Stream<Path> files = Files.list(logs)) {
        for (Path file : files.toList()) {
          Files.delete(file);
        }
      }
      Files.delete(logs);
    }
  }

  /** Converts to the nearest microsecond. */
  static double millis(double nanos) {
    return Math.round(nanos / 1e3) / 1e3;
  }

  private static String complaint(String errors) {
    List<String> lines =
        errors.lines().filter(line -> !line.isBlank() && !ITERATION.matcher(line).find()).toList();
    return lines.stream()
        .filter(line -> line.matches("Exception in thread.*|gleaner: .*"))
        .findFirst()
        .or(() -> lines.stream().limit(2).reduce((first, second) -> first + " " + second))
        .map(line -> ": " + line.substring(0, Math.min(line.length(), DETAIL_LENGTH)))
        .orElse("");
  }

  /** On Linux, every process has the same {@code System.nanoTime}. */
  private static List<Iteration> iterations(String errors, long launched) {
    List<Iteration> iterations = new ArrayList<>();
    for (var match : ITERATION.matcher(errors).results().toList()) {
      double start = (double) (Long.parseLong(match.group(2)) - launched);
      iterations.add(new Iteration(millis(start), Long.parseLong(match.group(1)) / 1e3));
    }
    return iterations;
  }

  private static Map<String, Double> latencies(String errors) {
    Map<String, Double> micros = new LinkedHashMap<>();
    for (var match : LATENCY.matcher(errors).results().toList()) {
      BigDecimal percentile = new BigDecimal(match.group(1)).movePointLeft(1).stripTrailingZeros();
      micros.put(percentile.toPlainString(), Long.parseLong(match.group(2)) / 1e3);
    }
    return micros;
  }
}
