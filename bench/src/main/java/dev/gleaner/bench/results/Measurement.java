package dev.gleaner.bench.results;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What was seen of one process. Instants are milliseconds since it was launched.
 *
 * @param detail what went wrong, in the process's own words
 * @param output the digest of its standard output
 * @param cpuMillis the user and system time of all its threads
 * @param gcMillis all its pauses together
 * @param iterations none for a program that is not of the suite
 * @param latencyMicros a request loop's latencies by percentile
 */
public record Measurement(
    Outcome outcome,
    @Nullable String detail,
    String output,
    double wallMillis,
    double cpuMillis,
    double gcMillis,
    long peakResidentBytes,
    List<Iteration> iterations,
    Map<String, Double> latencyMicros,
    List<Pause> pauses) {
  /** One repetition of a workload's unit of work. */
  public record Iteration(double at, double millis) {}

  /** One pause, with the MiB of heap in use around it where the collector tells. */
  public record Pause(double at, double millis, @Nullable Double before, @Nullable Double after) {}

  public boolean succeeded() {
    return outcome == Outcome.OK;
  }

  /** Returns the time of the steady state, or of the whole process if it has no iterations. */
  public double steadyMillis() {
    return iterations.isEmpty()
        ? wallMillis
        : steadyState().stream().mapToDouble(Iteration::millis).sum();
  }

  /** Returns the part of {@link #steadyMillis} that is in no pause. */
  public double steadyMutatorMillis() {
    double paused = iterations.isEmpty() ? gcMillis : 0;
    for (Iteration iteration : steadyState()) {
      for (Pause pause : pauses) {
        double end = Math.min(iteration.at + iteration.millis, pause.at + pause.millis);
        paused += Math.max(0, end - Math.max(iteration.at, pause.at));
      }
    }
    return steadyMillis() - paused;
  }

  /** The first half of the iterations is warm-up. */
  private List<Iteration> steadyState() {
    return iterations.subList(iterations.size() / 2, iterations.size());
  }
}
