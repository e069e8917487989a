package dev.gleaner.bench.results;

/**
 * One process of a comparison.
 *
 * @param setup as in its {@link Plan}
 * @param input as in its plan, for this workload
 * @param heap one of the plan's heaps, which came to {@code heapBytes} for this workload
 * @param index which repetition it is, from zero
 */
public record Run(
    String setup,
    String workload,
    String input,
    String collector,
    String heap,
    long heapBytes,
    int index,
    Measurement result)
    implements Entry {
  /** Tells whether this is some repetition of a workload on a collector in a heap. */
  public boolean isOf(String workload, String collector, String heap) {
    return this.workload.equals(workload)
        && this.collector.equals(collector)
        && this.heap.equals(heap);
  }
}
