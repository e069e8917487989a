package dev.gleaner.bench.micro;

import dev.gleaner.api.Cause;
import dev.gleaner.api.CollectionRequest;
import org.openjdk.jmh.annotations.Benchmark;

/** One operation of {@code Mutator}, as an interpreter would call it, with its share of pauses. */
public class Raw extends OnMutator {
  private static final int NODES = 1024;
  private static final CollectionRequest ANY = new CollectionRequest(Cause.EXPLICIT, false, false);

  private int turn;

  @Override
  void prepare() {
    allocateOldNodes(NODES);
  }

  private int nextNode() {
    return node(turn++ & (NODES - 1));
  }

  @Benchmark
  public int allocation() {
    return allocated(mutator.allocate(nodeType));
  }

  @Benchmark
  public int arrayAllocation() {
    return allocated(mutator.allocate(arrayType, 61));
  }

  /** An old object gets an old one: the barrier's fast path. */
  @Benchmark
  public void barrier() {
    mutator.write(nextNode(), LEFT, root());
  }

  /** An old object gets a new one, and is remembered again after each collection. */
  @Benchmark
  public void barrierToYoung() {
    int young = allocated(mutator.allocate(nodeType));
    mutator.write(nextNode(), LEFT, young);
  }

  @Benchmark
  public void poll() {
    mutator.poll();
  }

  @Benchmark
  public long rootFrame() {
    long top = mutator.top();
    long slot = mutator.push(nextNode());
    mutator.setTop(top);
    return slot;
  }

  @Benchmark
  public void preserve() {
    mutator.preserveEnd(mutator.preserveBegin(nextNode()));
  }

  @Benchmark
  public void pin() {
    mutator.unpin(mutator.pin(nextNode()));
  }

  /** The collector's cheapest pause, with nothing allocated since the last. */
  @Benchmark
  public void emptyPause() {
    mutator.collect(ANY);
  }
}
