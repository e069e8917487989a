package dev.gleaner.bench.runner;

import dev.gleaner.bench.results.Measurement.Pause;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One of HotSpot's own collectors, running the program untranslated. */
record HotSpotContender(String label, String collector, Map<String, String> options)
    implements Contender {
  static final List<String> COLLECTORS = List.of("Serial", "Parallel", "G1", "Shenandoah", "Z");
  static final HotSpotContender G1 = new HotSpotContender(HOTSPOT_PREFIX + "G1", "G1", Map.of());

  private static final String LOG = "gc.log";
  private static final Pattern OCCUPANCY = Pattern.compile("(\\d+)M(?:\\(\\d+%\\))?->(\\d+)M");

  /** A collector's own safepoints are named after it. The line is written as each one ends. */
  private static final Pattern SAFEPOINT =
      Pattern.compile(
          "\\[(\\d+)ns\\] Safepoint \"(?:Serial|Parallel|G1|Shenandoah|Z|CollectFor)\\w*\".*"
              + "Reaching safepoint: (\\d+) ns, At safepoint: (\\d+) ns.*Total: (\\d+) ns");

  @Override
  public List<String> command(Path logs) {
    List<String> command =
        new ArrayList<>(
            List.of(
                Installation.JAVA,
                "-XX:+Use" + collector + "GC",
                // Gleaner has both: 8-byte headers, and a heap in huge pages.
                "-XX:+UseCompactObjectHeaders",
                "-XX:+UseTransparentHugePages",
                "-XX:+UnlockExperimentalVMOptions",
                "-XX:+DisplayVMOutputToStderr",
                "-Xlog:disable",
                "-Xlog:gc,safepoint:file=\"" + logs.resolve(LOG) + "\":timenanos:filecount=0"));
    options.forEach(
        (key, value) ->
            command.add(
                switch (value) {
                  case "true" -> "-XX:+" + key;
                  case "false" -> "-XX:-" + key;
                  default ->
                      "-XX:" + (key.equals(THREADS) ? "ParallelGCThreads" : key) + "=" + value;
                }));
    return command;
  }

  @Override
  public List<Pause> pauses(Path logs, long launched) throws IOException {
    return parse(Files.readAllLines(logs.resolve(LOG)), launched);
  }

  /**
   * A pause includes the time to safepoint, as Gleaner's does. It leaves out the time of leaving
   * the safepoint, during which the program's threads are already running.
   */
  static List<Pause> parse(List<String> log, long launched) {
    List<Pause> pauses = new ArrayList<>();
    Double before = null;
    Double after = null;
    for (String line : log) {
      Matcher occupancy = OCCUPANCY.matcher(line);
      if (occupancy.find()) {
        // One safepoint may hold a young collection and then a full one.
        before = before != null ? before : Double.valueOf(occupancy.group(1));
        after = Double.valueOf(occupancy.group(2));
      }
      Matcher safepoint = SAFEPOINT.matcher(line);
      if (safepoint.find()) {
        long start = Long.parseLong(safepoint.group(1)) - Long.parseLong(safepoint.group(4));
        long nanos = Long.parseLong(safepoint.group(2)) + Long.parseLong(safepoint.group(3));
        pauses.add(
            new Pause(
                Launcher.millis((double) (start - launched)),
                Launcher.millis((double) nanos),
                before,
                after));
        before = null;
        after = null;
      }
    }
    return pauses;
  }
}
