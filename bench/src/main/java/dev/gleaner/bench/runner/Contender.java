package dev.gleaner.bench.runner;

import dev.gleaner.api.CollectorOption;
import dev.gleaner.api.CollectorProvider;
import dev.gleaner.api.ConfigurationException;
import dev.gleaner.bench.results.Measurement.Pause;
import dev.gleaner.binding.Collectors;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A collector with its options: how to launch a program on it, and how to read its pauses. */
public sealed interface Contender permits GleanerContender, HotSpotContender {
  /** The one option that every collector takes. */
  String THREADS = "gc-threads";

  String HOTSPOT_PREFIX = "hotspot:";

  /** Returns the collector's name, and then {@code +KEY=VALUE} for each option. */
  String label();

  /** Returns a command that lacks only heap sizes and a program, and that logs to a folder. */
  List<String> command(Path logs);

  /** Reads the pauses of a process that ended well, and was launched at a given nanoTime. */
  List<Pause> pauses(Path logs, long launched) throws IOException;

  static List<String> hotSpotNames() {
    return HotSpotContender.COLLECTORS.stream().map(name -> HOTSPOT_PREFIX + name).toList();
  }

  /**
   * Reads a {@link #label}.
   *
   * @throws ConfigurationException for an unknown or unavailable collector, or an unknown option
   */
  static Contender parse(String text, Collectors collectors, Installation gleaner) {
    List<String> parts = List.of(text.strip().split("\\+", -1));
    String name = parts.getFirst();
    String suffix = text.strip().substring(name.length());
    Map<String, String> options = new LinkedHashMap<>();
    for (String option : parts.subList(1, parts.size())) {
      int equals = option.indexOf('=');
      if (equals < 1) {
        throw new ConfigurationException("--gc: write '" + text + "' as NAME+KEY=VALUE");
      }
      options.put(option.substring(0, equals), option.substring(equals + 1));
    }
    for (String collector : HotSpotContender.COLLECTORS) {
      if (name.equalsIgnoreCase(HOTSPOT_PREFIX + collector)) {
        return new HotSpotContender(HOTSPOT_PREFIX + collector + suffix, collector, options);
      }
    }
    CollectorProvider provider;
    try {
      provider = collectors.select(name);
    } catch (ConfigurationException e) {
      throw new ConfigurationException(e.getMessage() + ", " + String.join(", ", hotSpotNames()));
    }
    List<String> known =
        Stream.concat(provider.options().stream().map(CollectorOption::name), Stream.of(THREADS))
            .toList();
    for (String key : options.keySet()) {
      if (!known.contains(key)) {
        throw new ConfigurationException(
            "collector '%s' has no option '%s'; choose from %s"
                .formatted(provider.name(), key, String.join(", ", known)));
      }
    }
    return new GleanerContender(provider.name() + suffix, provider.name(), options, gleaner);
  }
}
