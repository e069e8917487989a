package dev.gleaner.bench.guest;

import dev.gleaner.guest.Gc;
import java.io.IOException;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** Runs the loop that its argument names once for each byte of input, and answers with a byte. */
public final class Kernels {
  public static final int TURNS = 1 << 18;

  /** Recursion keeps HotSpot from inlining a call, and with it the frame, away. */
  private static final int DEPTH = 16;

  private static final class Node {
    int value;
    @Nullable Node next;

    Node(int value) {
      this.value = value;
    }
  }

  private static final Node[] NODES = new Node[1024];
  private static final int MASK = NODES.length - 1;
  private static long finalized;

  private Kernels() {}

  private static long loop(int turns) {
    long sum = 0;
    for (int i = 0; i < turns; i++) {
      sum += NODES[i & MASK].value;
    }
    return sum;
  }

  private static long allocation(int turns) {
    // The array is young too, so that the store takes no slow path.
    Node[] recent = new Node[16];
    for (int i = 0; i < turns; i++) {
      if ((i & MASK) == 0) {
        recent = new Node[16];
      }
      recent[i & 15] = new Node(i);
    }
    return recent[0].value;
  }

  private static long barrier(int turns) {
    for (int i = 0; i < turns; i++) {
      NODES[i & MASK].next = NODES[(i + 7) & MASK];
    }
    return NODES[0].next == null ? 0 : 1;
  }

  private static int descend(int depth, int value) {
    return depth == 1 ? value : descend(depth - 1, value) * 31 + value;
  }

  private static int descendHolding(int depth, Node node) {
    return depth == 1 ? node.value : descendHolding(depth - 1, node) * 31 + node.value;
  }

  private static long calls(int turns, boolean holding) {
    long sum = 0;
    for (int i = 0; i < turns; i += DEPTH) {
      sum += holding ? descendHolding(DEPTH, NODES[i & MASK]) : descend(DEPTH, i);
    }
    return sum;
  }

  private static long preserve(int turns) {
    long sum = 0;
    for (int i = 0; i < turns; i++) {
      Node node = NODES[i & MASK];
      try (var _ = Gc.preserve(node)) {
        sum += node.value;
      }
    }
    return sum;
  }

  private static long inlinedFinalizer(int turns) {
    long sum = 0;
    for (int i = 0; i < turns; i++) {
      sum += Gc.onFinalize(new Node(i), dead -> finalized += dead.value).value;
    }
    return sum + finalized;
  }

  private static long queuedFinalizer(int turns) {
    for (int i = 0; i < turns; i++) {
      NODES[0].next = Gc.onFinalize(new Node(i), dead -> finalized += dead.value);
    }
    System.gc();
    return finalized;
  }

  public static void main(String[] args) throws IOException {
    IntToLongFunction kernel =
        switch (args[0]) {
          case "loop" -> Kernels::loop;
          case "allocation" -> Kernels::allocation;
          case "barrier" -> Kernels::barrier;
          case "poll" -> turns -> calls(turns, false);
          case "rootFrame" -> turns -> calls(turns, true);
          case "preserve" -> Kernels::preserve;
          case "inlinedFinalizer" -> Kernels::inlinedFinalizer;
          case "queuedFinalizer" -> Kernels::queuedFinalizer;
          default -> throw new IllegalArgumentException(args[0]);
        };
    for (int i = 0; i < NODES.length; i++) {
      NODES[i] = new Node(i);
    }
    System.gc();
    while (System.in.read() >= 0) {
      System.out.write((int) kernel.applyAsLong(TURNS));
      System.out.flush();
    }
  }
}
