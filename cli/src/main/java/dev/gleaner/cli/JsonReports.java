package dev.gleaner.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import dev.gleaner.api.CollectorStatistics;
import dev.gleaner.api.ConfigurationException;
import dev.gleaner.binding.Heap;
import dev.gleaner.binding.HeapStatistics;
import dev.gleaner.binding.PauseEvent;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The files of {@code --stats} and {@code --events}. Both are opened before the program starts, so
 * that a bad path does not waste a run, and finished by a shutdown hook, so that Ctrl-C keeps them.
 * A figure that the collector cannot give is null.
 */
final class JsonReports {
  private JsonReports() {}

  static void writeStatisticsAtExit(Heap heap, Path file) {
    PrintWriter out = open("--stats", file);
    long start = System.nanoTime();
    atExit(
        () -> {
          long wallNanos = System.nanoTime() - start;
          out.println(totals(heap, wallNanos));
          finish(out, file);
        });
  }

  static void writeEvents(Heap heap, Path file) {
    PrintWriter out = open("--events", file);
    heap.addListener(
        event -> {
          out.println(pause(event));
          out.flush();
        });
    atExit(() -> finish(out, file));
  }

  private static JsonObject totals(Heap heap, long wallNanos) {
    HeapStatistics totals = heap.statistics();
    CollectorStatistics collector = totals.collector();
    OptionalLong cpuNanos = collector.cpuNanos();
    JsonObject counters = new JsonObject();
    new TreeMap<>(collector.counters()).forEach(counters::addProperty);

    JsonObject json = new JsonObject();
    json.addProperty("collector", heap.provider().name());
    json.addProperty("maxHeapBytes", heap.maxBytes());
    json.addProperty("openedNanoTime", heap.openedNanoTime());
    json.addProperty("wallMillis", millis(wallNanos));
    json.addProperty("gcMillis", millis(totals.pauseNanos()));
    json.addProperty("gcCpuMillis", cpuNanos.isPresent() ? millis(cpuNanos.getAsLong()) : null);
    json.addProperty("collections", totals.collections());
    json.addProperty("fullCollections", totals.fullCollections());
    json.addProperty("maxPauseMillis", millis(totals.maxPauseNanos()));
    json.addProperty("maxTimeToSafepointMillis", millis(totals.maxTimeToSafepointNanos()));
    json.addProperty("bytesAllocated", collector.bytesAllocated());
    json.addProperty("bytesMoved", increase(OptionalLong.of(0), collector.bytesMoved()));
    json.addProperty("peakCommittedBytes", collector.peakCommittedBytes());
    json.addProperty("finalizersRun", totals.finalizersRun());
    json.addProperty("finalizersInlined", totals.finalizersInlined());
    json.add("counters", counters);
    return json;
  }

  private static JsonObject pause(PauseEvent event) {
    CollectorStatistics before = event.before();
    CollectorStatistics after = event.after();
    JsonObject json = new JsonObject();
    json.addProperty("index", event.index());
    json.addProperty("cause", event.cause().name().toLowerCase(Locale.ROOT));
    json.addProperty("full", event.full());
    json.addProperty("startMillis", millis(event.startNanos()));
    json.addProperty("pauseMillis", millis(event.pauseNanos()));
    json.addProperty("timeToSafepointMillis", millis(event.timeToSafepointNanos()));
    json.addProperty("usedBytesBefore", before.usedBytes());
    json.addProperty("usedBytesAfter", after.usedBytes());
    json.addProperty("committedBytes", after.committedBytes());
    json.addProperty("bytesMoved", increase(before.bytesMoved(), after.bytesMoved()));
    return json;
  }

  /** Converts to the nearest microsecond. */
  private static double millis(long nanos) {
    return Math.round(nanos / 1e3) / 1e3;
  }

  private static @Nullable Long increase(OptionalLong from, OptionalLong to) {
    return from.isPresent() && to.isPresent() ? to.getAsLong() - from.getAsLong() : null;
  }

  private static PrintWriter open(String option, Path file) {
    // In "--stats App.java 10" the file's name was forgotten, and the program would be overwritten.
    if (file.toString().endsWith(".java") || ClassPath.isJar(file)) {
      throw new ConfigurationException(
          "%s would overwrite '%s'; write %s=FILE before the program"
              .formatted(option, file, option));
    }
    try {
      return new PrintWriter(file.toFile(), UTF_8);
    } catch (IOException e) {
      throw new ConfigurationException(option + ": cannot write " + e.getMessage());
    }
  }

  private static void finish(PrintWriter out, Path file) {
    out.close();
    if (out.checkError()) {
      System.err.println("gleaner: could not write all of '" + file + "'");
    }
  }

  private static void atExit(Runnable action) {
    Runtime.getRuntime().addShutdownHook(new Thread(action));
  }
}
