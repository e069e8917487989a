package dev.gleaner.bench.micro;

import dev.gleaner.api.Capability;
import dev.gleaner.api.Cause;
import dev.gleaner.api.CollectionRequest;
import dev.gleaner.api.ObjectLayout;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** A full collection of a 48 MiB binary tree, per object. */
@OperationsPerInvocation(Tracing.NODES)
public class Tracing extends OnMutator {
  static final int NODES = (1 << 21) - 1;

  /** Whether the tree's nodes lie in memory in preorder, or at random. */
  @Param({"ordered", "shuffled"})
  public String layout = "";

  private final int[] places = new int[NODES];

  @Override
  void prepare() {
    Arrays.setAll(places, i -> i);
    SplittableRandom random = new SplittableRandom(1);
    for (int i = NODES - 1; layout.equals("shuffled") && i > 0; i--) {
      int other = random.nextInt(i + 1);
      int place = places[other];
      places[other] = places[i];
      places[i] = place;
    }
  }

  /** Every time, since a collector that moves the tree also sorts it. */
  @Setup(Level.Invocation)
  public void plantTree() {
    setRoot(ObjectLayout.NULL);
    allocateOldNodes(NODES);
    setRoot(link(0, NODES));
  }

  private int link(int first, int count) {
    int node = node(places[first]);
    int half = count / 2;
    if (half > 0) {
      mutator.write(node, LEFT, link(first + 1, half));
      mutator.write(node, RIGHT, link(first + 1 + half, half));
    }
    return node;
  }

  @Benchmark
  public void marking() {
    mutator.collect();
  }

  @Benchmark
  public void evacuation() {
    heap.require(Capability.MOVES, "move objects");
    mutator.collect(new CollectionRequest(Cause.EXPLICIT, true, true));
  }
}
