package dev.gleaner.bench.runner;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.gleaner.bench.results.Measurement.Pause;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A collector behind Gleaner's SPI, which reports through {@code --stats} and {@code --events}. */
record GleanerContender(
    String label, String collector, Map<String, String> options, Installation gleaner)
    implements Contender {
  private static final String STATS = "stats.json";
  private static final String EVENTS = "events.jsonl";

  @Override
  public List<String> command(Path logs) {
    List<String> command = gleaner.runCommand();
    command.add("--gc=" + collector);
    command.add("--stats=" + logs.resolve(STATS));
    command.add("--events=" + logs.resolve(EVENTS));
    options.forEach(
        (key, value) ->
            command.add((key.equals(THREADS) ? "--" : "--gc-option=") + key + "=" + value));
    return command;
  }

  @Override
  public List<Pause> pauses(Path logs, long launched) throws IOException {
    JsonObject stats = parse(Files.readString(logs.resolve(STATS)));
    long opened = stats.get("openedNanoTime").getAsLong() - launched;
    List<Pause> pauses = new ArrayList<>();
    for (String line : Files.readAllLines(logs.resolve(EVENTS))) {
      JsonObject event = parse(line);
      pauses.add(
          new Pause(
              Launcher.millis(opened + event.get("startMillis").getAsDouble() * 1e6),
              event.get("pauseMillis").getAsDouble(),
              mebibytes(event.get("usedBytesBefore").getAsLong()),
              mebibytes(event.get("usedBytesAfter").getAsLong())));
    }
    return pauses;
  }

  private static JsonObject parse(String json) {
    return JsonParser.parseString(json).getAsJsonObject();
  }

  private static double mebibytes(long bytes) {
    return Math.round(bytes / 0x1p20 * 10) / 10.0;
  }
}
