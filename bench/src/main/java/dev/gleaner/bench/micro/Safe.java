package dev.gleaner.bench.micro;

import dev.gleaner.embed.Field;
import dev.gleaner.embed.HeapThread;
import dev.gleaner.embed.ManagedHeap;
import dev.gleaner.embed.ObjectType;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Blackhole;

/** The memory-safe embedding API, with its share of pauses. */
@SuppressWarnings("NullAway.Init")
public class Safe extends OnHeap {
  private static final int OBJECTS_PER_SCOPE = 16;

  private ManagedHeap heap;
  private HeapThread thread;
  private ObjectType node;

  @Setup
  public void attach() {
    heap = ManagedHeap.open(gc, options());
    thread = heap.attach();
    node = heap.type("Node").fields(Field.Kind.VALUE, "left", "right", "item").define();
  }

  @TearDown
  public void detach() {
    thread.close();
    heap.close();
  }

  @Benchmark
  @OperationsPerInvocation(OBJECTS_PER_SCOPE)
  public void allocation(Blackhole sink) {
    try (var _ = thread.scope()) {
      for (int i = 0; i < OBJECTS_PER_SCOPE; i++) {
        sink.consume(thread.allocate(node));
      }
    }
  }
}
