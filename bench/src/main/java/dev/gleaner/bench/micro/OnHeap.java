package dev.gleaner.bench.micro;

import dev.gleaner.binding.Collectors;
import dev.gleaner.binding.Heap;
import dev.gleaner.binding.HeapOptions;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** What the benchmarks share: the collector, the heap, and JMH's settings. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public abstract class OnHeap {
  private static final long HEAP_BYTES = 256 << 20;

  @Param("immix")
  public String gc = "";

  /** The most threads that work in a pause, or zero for one a processor. */
  @Param("0")
  public int gcThreads;

  final HeapOptions options() {
    HeapOptions options = new HeapOptions().minBytes(HEAP_BYTES).maxBytes(HEAP_BYTES);
    if (gcThreads > 0) {
      options.threads(gcThreads);
    }
    return options;
  }

  final Heap openHeap() {
    return Heap.open(Collectors.load(OnHeap.class.getClassLoader()).select(gc), options());
  }
}
