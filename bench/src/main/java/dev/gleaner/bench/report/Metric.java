package dev.gleaner.bench.report;

import dev.gleaner.bench.results.Measurement;
import dev.gleaner.bench.results.Measurement.Pause;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** A figure of one run. Less is better. */
enum Metric {
  TOTAL("Total time", "ms", Measurement::wallMillis),
  COLLECTOR("Collector time", "ms", Measurement::gcMillis),
  CPU("CPU time", "ms", Measurement::cpuMillis),
  STEADY("Steady time", "ms", Measurement::steadyMillis),
  MUTATOR("Outside pauses", "ms", Measurement::steadyMutatorMillis),
  PAUSE_99("p99 pause", "ms", run -> percentile(run.pauses(), 99)),
  RESIDENT("Peak memory", "MiB", run -> run.peakResidentBytes() / 0x1p20);

  final String title;
  final String unit;

  @SuppressWarnings("ImmutableEnumChecker")
  final ToDoubleFunction<Measurement> of;

  Metric(String title, String unit, ToDoubleFunction<Measurement> of) {
    this.title = title;
    this.unit = unit;
    this.of = of;
  }

  /** Returns the pause of nearest rank, which is one that happened, or zero if none did. */
  static double percentile(List<Pause> pauses, double percent) {
    long rank = (long) Math.ceil(pauses.size() * percent / 100);
    return pauses.stream()
        .mapToDouble(Pause::millis)
        .sorted()
        .skip(Math.max(0, rank - 1))
        .findFirst()
        .orElse(0);
  }
}
