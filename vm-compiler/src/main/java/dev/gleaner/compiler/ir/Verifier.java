package dev.gleaner.compiler.ir;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Checks the invariants of a clean graph, so that a faulty pass fails next to its cause. */
public final class Verifier {
  private final Graph graph;
  private final String stage;

  private Verifier(Graph graph, String stage) {
    this.graph = graph;
    this.stage = stage;
  }

  /**
   * Checks a graph.
   *
   * @param stage names the method and the last pass, for the message
   * @throws IllegalStateException with the graph's listing, if an invariant is broken
   */
  public static void verify(Graph graph, String stage) {
    Verifier verifier = new Verifier(graph, stage);
    for (Block block : graph.blocks) {
      verifier.checkEdges(block);
      verifier.checkNodes(block);
    }
    verifier.checkDominance();
    verifier.checkBarriers();
    verifier.checkRoots();
  }

  private void checkEdges(Block block) {
    check(!block.nodes.isEmpty() && block.terminator().op.endsBlock(), block, "has no terminator");
    Op terminator = block.terminator().op;
    int expected =
        switch (terminator) {
          case GOTO -> 1;
          case IF -> 2;
          case SWITCH -> Math.max(1, block.successors.size());
          default -> 0;
        };
    check(block.successors.size() == expected, block, "has the wrong number of successors");
    for (Block exit : block.exits()) {
      check(graph.contains(exit) && exit.predecessors.contains(block), block, "has a one-way exit");
      check(
          terminator == Op.GOTO || exit == block.handler || exit.predecessors.size() == 1,
          block,
          "has a critical edge");
    }
    for (Block predecessor : block.predecessors) {
      check(
          graph.contains(predecessor) && predecessor.exits().contains(block),
          block,
          "has a one-way entry");
    }
  }

  private void checkNodes(Block block) {
    for (Node phi : block.phis) {
      check(phi.inputs.size() == block.predecessors.size(), phi, "lacks an input for some edge");
      for (Node input : phi.inputs) {
        check(input.kind == phi.kind, phi, "merges different kinds");
      }
    }
    for (Node node : block.nodes) {
      check(!node.op.endsBlock() || node == block.terminator(), node, "ends its block early");
      check(
          block.handler == null || node.canThrow() == (node == block.thrower()),
          node,
          "throws before the end of a covered block");
      check(node.op != Op.MATERIALIZE, node, "has outlived finalizer inlining");
      check(
          (node.op != Op.LOAD_FIELD && node.op != Op.STORE_FIELD) || node.immediate >= 0,
          node,
          "uses a field that only scalars have");
      if (node.op == Op.RETURN) {
        Kind returned = node.inputs.isEmpty() ? Kind.VOID : node.input(0).kind;
        check(returned == graph.returnKind, node, "returns the wrong kind");
      }
    }
  }

  private void checkDominance() {
    Dominators dominators = new Dominators(graph);
    @Nullable Block[] definedIn = new Block[graph.nodeCount()];
    for (Block block : graph.blocks) {
      for (Node phi : block.phis) {
        definedIn[phi.id] = block;
      }
      for (Node node : block.nodes) {
        for (Node input : node.inputs) {
          checkAvailable(input, definedIn[input.id], block, dominators);
        }
        check(definedIn[node.id] == null, node, "is defined twice");
        // What may throw has a value only where it did not.
        boolean late = node == block.thrower() && node.op != Op.THROW;
        definedIn[node.id] = late ? block.successors.getFirst() : block;
      }
    }
    for (Block block : graph.blocks) {
      for (Node phi : block.phis) {
        for (int i = 0; i < phi.inputs.size(); i++) {
          Node input = phi.input(i);
          checkAvailable(input, definedIn[input.id], block.predecessors.get(i), dominators);
        }
      }
    }
  }

  private void checkAvailable(Node value, @Nullable Block home, Block use, Dominators dominators) {
    check(
        value.isConstant() || (home != null && dominators.dominates(home, use)),
        value,
        "does not dominate a use");
  }

  private void checkBarriers() {
    BitSet fresh = Freshness.freshStores(graph);
    for (Block block : graph.blocks) {
      for (Node node : block.nodes) {
        check(
            !node.initializes || fresh.get(node.id),
            node,
            "stores past a safepoint with no barrier");
      }
    }
  }

  private void checkRoots() {
    Liveness liveness = new Liveness(graph);
    for (Block block : graph.blocks) {
      BitSet live = liveness.liveOut(block);
      for (Node node : block.nodes.reversed()) {
        if (node.roots != null) {
          List<@Nullable Node> unexplained = new ArrayList<>(node.roots.slots());
          check(unexplained.size() <= graph.frameSlots, node, "has roots outside the frame");
          for (int id = live.nextSetBit(0); id >= 0; id = live.nextSetBit(id + 1)) {
            Node value = graph.nodeById(id);
            if (value.isReference() && value != node) {
              check(unexplained.remove(value), value, "is live across a safepoint with no root");
            }
          }
          check(unexplained.stream().allMatch(Objects::isNull), node, "roots a dead value");
        }
        Liveness.stepBack(node, live);
      }
    }
  }

  private void check(boolean holds, Object subject, String fault) {
    if (!holds) {
      throw new IllegalStateException(stage + ": " + subject + " " + fault + "\n" + graph);
    }
  }
}
