package dev.gleaner.bench.runner;

import dev.gleaner.api.ConfigurationException;
import dev.gleaner.api.Sizes;
import dev.gleaner.bench.results.Baseline;
import dev.gleaner.bench.results.Machine;
import dev.gleaner.bench.results.Measurement;
import dev.gleaner.bench.results.Outcome;
import dev.gleaner.bench.results.Plan;
import dev.gleaner.bench.results.ResultsFile;
import dev.gleaner.bench.results.Run;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Every subject on every contender in every heap, several times over.
 *
 * @param limit how long one run may take
 * @param checksOutput whether each run must print what the subject prints on G1
 * @param guessedSeconds how long a run may be expected to take, for the estimate
 */
public record Comparison(
    List<Subject> subjects,
    List<Contender> contenders,
    List<HeapSize> heaps,
    int runs,
    Duration limit,
    boolean checksOutput,
    double guessedSeconds) {
  /** A heap in which G1 takes this many times its usual time, and some seconds, is too small. */
  private static final int THRASHING_FACTOR = 10;

  private static final Duration THRASHING_ALLOWANCE = Duration.ofSeconds(3);

  private record Slot(Subject subject, Contender contender, HeapSize heap, int index) {
    boolean isRepeatedBy(Run run) {
      return run.isOf(subject.name(), contender.label(), heap.toString());
    }

    @Override
    public String toString() {
      return subject.name() + " on " + contender.label() + " at " + heap;
    }
  }

  /** Makes the runs that the file lacks, and appends each as it ends. */
  public void run(Installation gleaner, String command, ResultsFile file)
      throws IOException, InterruptedException {
    Plan plan = plan(gleaner, command);
    List<Run> earlier = file.results().runsOf(plan);
    List<Slot> missing = new ArrayList<>(schedule());
    missing.removeIf(
        slot ->
            isHopeless(slot, earlier)
                || earlier.stream()
                    .anyMatch(run -> slot.isRepeatedBy(run) && run.index() == slot.index));
    List<Subject> unknown = subjects.stream().filter(each -> lacksBaseline(each, file)).toList();
    int preparations = unknown.size() * (needsMinimum() ? 1 + MinimumHeap.USUAL_TRIALS : 1);

    int total = missing.size() + preparations;
    Progress progress = new Progress(total, guessedSeconds);
    if (!earlier.isEmpty()) {
      progress.say("Resuming: " + earlier.size() + " runs are done.");
    } else if (file.results().entries().stream().anyMatch(Run.class::isInstance)) {
      progress.say("The stored runs are of another build, machine, input or choice; none is used.");
    }
    progress.say(
        "%d runs to make, and about %d on G1 to prepare: %s, if each takes %s."
            .formatted(
                missing.size(),
                preparations,
                Progress.duration(total * guessedSeconds),
                Progress.duration(guessedSeconds)));
    try {
      for (Subject subject : unknown) {
        file.append(baseline(subject, progress));
      }
      file.append(plan);
      for (Slot slot : missing) {
        if (isHopeless(slot, file.results().runsOf(plan))) {
          progress.skip();
        } else {
          file.append(
              measure(slot, plan, file.results().baseline(slot.subject.digest()), progress));
        }
      }
    } finally {
      progress.clear();
    }
  }

  private Plan plan(Installation gleaner, String command) throws IOException {
    Machine machine = Machine.current(gleaner.version());
    Map<String, String> inputs = new LinkedHashMap<>();
    subjects.forEach(subject -> inputs.put(subject.name(), subject.digest()));
    return new Plan(
        gleaner.digest().add(machine.describe()).add(limit + " " + checksOutput).finish(),
        Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
        command,
        machine,
        inputs,
        contenders.stream().map(Contender::label).toList(),
        heaps.stream().map(HeapSize::toString).toList(),
        runs);
  }

  /** Collectors take turns, each time from another first, so that drift hits them all alike. */
  private List<Slot> schedule() {
    List<Slot> slots = new ArrayList<>();
    for (int index = 0; index < runs; index++) {
      List<Contender> order = new ArrayList<>(contenders);
      Collections.rotate(order, index);
      for (Subject subject : subjects) {
        for (HeapSize heap : heaps) {
          for (Contender contender : order) {
            slots.add(new Slot(subject, contender, heap, index));
          }
        }
      }
    }
    return slots;
  }

  /** What ran out of time or memory at the first attempt is not worth its time again. */
  private static boolean isHopeless(Slot slot, List<Run> made) {
    return made.stream()
        .filter(run -> slot.isRepeatedBy(run) && run.index() == 0)
        .map(run -> run.result().outcome())
        .anyMatch(outcome -> outcome == Outcome.TIMED_OUT || outcome == Outcome.OUT_OF_MEMORY);
  }

  private boolean needsMinimum() {
    return heaps.stream().anyMatch(HeapSize::isRelative);
  }

  private boolean lacksBaseline(Subject subject, ResultsFile file) {
    Optional<Baseline> stored = file.results().baseline(subject.digest());
    return needsMinimum()
        ? stored.map(Baseline::minHeapBytes).isEmpty()
        : checksOutput && stored.isEmpty();
  }

  private Baseline baseline(Subject subject, Progress progress)
      throws IOException, InterruptedException {
    progress.begin(subject.name() + " on G1, for its output");
    Measurement roomy = Launcher.measure(subject, HotSpotContender.G1, 0, limit, null);
    if (!roomy.succeeded()) {
      throw new ConfigurationException(
          "'%s' does not run on HotSpot's G1, which gives the expected output and the minimum heap: %s"
              .formatted(subject.name(), roomy.detail()));
    }
    Long minimum = needsMinimum() ? minimumHeap(subject, roomy, progress) : null;
    return new Baseline(
        subject.name(), subject.digest(), roomy.output(), roomy.wallMillis(), minimum);
  }

  private long minimumHeap(Subject subject, Measurement roomy, Progress progress)
      throws IOException, InterruptedException {
    Duration patience =
        THRASHING_ALLOWANCE.plusMillis(Math.round(roomy.wallMillis() * THRASHING_FACTOR));
    String expected = checksOutput ? roomy.output() : null;
    return MinimumHeap.search(
        subject.name(),
        bytes -> {
          progress.begin(subject.name() + " on G1 in " + Sizes.format(bytes));
          Measurement trial =
              Launcher.measure(subject, HotSpotContender.G1, bytes, patience, expected);
          // A tight heap may well spoil the output, but not one that was never full.
          if (trial.outcome() == Outcome.WRONG_OUTPUT && bytes >= roomy.peakResidentBytes()) {
            throw new ConfigurationException(
                "'" + subject.name() + "' prints something else each time; add --no-check");
          }
          return trial.succeeded();
        });
  }

  private Run measure(Slot slot, Plan plan, Optional<Baseline> baseline, Progress progress)
      throws IOException, InterruptedException {
    progress.begin(slot.toString());
    long bytes =
        slot.heap.bytesFor(() -> Objects.requireNonNull(baseline.orElseThrow().minHeapBytes()));
    String expected = checksOutput ? baseline.orElseThrow().output() : null;
    Measurement result = Launcher.measure(slot.subject, slot.contender, bytes, limit, expected);
    if (!result.succeeded()) {
      progress.say(slot + ": " + result.outcome() + " (" + result.detail() + ")");
    }
    return new Run(
        plan.setup(),
        slot.subject.name(),
        slot.subject.digest(),
        slot.contender.label(),
        slot.heap.toString(),
        bytes,
        slot.index,
        result);
  }
}
