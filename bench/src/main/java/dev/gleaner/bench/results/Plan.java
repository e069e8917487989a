package dev.gleaner.bench.results;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What one command set out to compare. The last plan in a file decides what its report shows.
 *
 * @param setup a digest of Gleaner's build and the machine: runs with another are not used
 * @param workloads each one's name, and the digest of its classes and input
 * @param collectors as the user spelled them; the first is the one that ratios are about
 * @param heaps multiples of the minimum heap such as {@code 1.5x}, or sizes such as {@code 64m}
 */
public record Plan(
    String setup,
    String started,
    String command,
    Machine machine,
    Map<String, String> workloads,
    List<String> collectors,
    List<String> heaps,
    int runs)
    implements Entry {
  public Plan {
    workloads = Collections.unmodifiableMap(new LinkedHashMap<>(workloads));
    collectors = List.copyOf(collectors);
    heaps = List.copyOf(heaps);
    if (workloads.isEmpty() || collectors.isEmpty() || heaps.isEmpty()) {
      throw new IllegalArgumentException("a plan needs workloads, collectors and heaps");
    }
  }

  /** Tells whether a run, perhaps of an earlier command, is one that this plan asks for. */
  public boolean includes(Run run) {
    return run.setup().equals(setup)
        && run.input().equals(workloads.get(run.workload()))
        && collectors.contains(run.collector())
        && heaps.contains(run.heap())
        && run.index() < runs;
  }
}
