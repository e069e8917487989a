package dev.gleaner.bench.results;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The entries of a results file, oldest first. */
public record Results(List<Entry> entries) {
  public Results {
    entries = List.copyOf(entries);
  }

  public Optional<Plan> lastPlan() {
    return newestFirst(Plan.class).findFirst();
  }

  public Optional<Baseline> baseline(String input) {
    return newestFirst(Baseline.class).filter(each -> each.input().equals(input)).findFirst();
  }

  /** Returns the runs that a plan asks for and that have been made. */
  public List<Run> runsOf(Plan plan) {
    return newestFirst(Run.class).filter(plan::includes).toList().reversed();
  }

  Results with(Entry entry) {
    List<Entry> longer = new ArrayList<>(entries);
    longer.add(entry);
    return new Results(longer);
  }

  private <T> Stream<T> newestFirst(Class<T> kind) {
    return entries.reversed().stream().filter(kind::isInstance).map(kind::cast);
  }
}
