package dev.gleaner.bench.report;

import dev.gleaner.bench.results.Entry;
import dev.gleaner.bench.results.Machine;
import dev.gleaner.bench.results.Measurement;
import dev.gleaner.bench.results.Measurement.Pause;
import dev.gleaner.bench.results.Outcome;
import dev.gleaner.bench.results.Plan;
import dev.gleaner.bench.results.Results;
import dev.gleaner.bench.results.Run;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Made-up results in one heap size. A tenth of each run is one pause. */
final class Examples {
  /** In place of a time: a run that ran out of memory almost at once. */
  static final double EXHAUSTED = 0.5;

  private final List<Entry> entries = new ArrayList<>();
  private final Map<String, String> workloads = new LinkedHashMap<>();
  private final Set<String> collectors = new LinkedHashSet<>();

  Examples with(String workload, String collector, double... millis) {
    workloads.put(workload, "input");
    collectors.add(collector);
    for (int i = 0; i < millis.length; i++) {
      double time = millis[i];
      Measurement result =
          new Measurement(
              time == EXHAUSTED ? Outcome.OUT_OF_MEMORY : Outcome.OK,
              collector,
              "",
              time,
              time,
              time / 10,
              1 << 20,
              List.of(),
              Map.of(),
              List.of(new Pause(1, time / 10, 9.0, 3.0)));
      entries.add(new Run("setup", workload, "input", collector, "2x", 16 << 20, i, result));
    }
    return this;
  }

  Report report() {
    Machine machine = new Machine("processor", 2, 1L << 30, "Linux", "25", "1");
    List<String> names = List.copyOf(collectors);
    entries.add(
        new Plan("setup", "", names.toString(), machine, workloads, names, List.of("2x"), 9));
    return new Report(new Results(entries));
  }
}
