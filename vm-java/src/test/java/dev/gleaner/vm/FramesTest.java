package dev.gleaner.vm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gleaner.compiler.ir.Block;
import dev.gleaner.compiler.ir.Graph;
import dev.gleaner.compiler.ir.Liveness;
import dev.gleaner.compiler.ir.Node;
import dev.gleaner.compiler.ir.Op;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the passes leave of frames, polls, allocations and preserve regions. */
class FramesTest {
  @TempDir static Path classes;

  private final Guest guest = new Guest(classes);

  @BeforeAll
  static void compile() {
    Guest.compile(classes, Guest.program("Frames"));
  }

  private Graph graphOf(String method) {
    return guest.graphOf("Frames", method);
  }

  @ParameterizedTest
  @CsvSource({
    "leaf, 0",
    "fib, 0",
    "pairsInTurn, 2",
    "invariantAndTemporary, 2",
    "sum, 1",
    "scalars, 1"
  })
  void aFrameHasASlotForEachReferenceThatIsLiveAtOnce(String method, int slots) {
    assertThat(graphOf(method).frameSlots).isEqualTo(slots);
    guest.heapOptions.reloadRoots(true);
    assertThat(graphOf(method).frameSlots).isEqualTo(slots);
  }

  @Test
  void aCallsArgumentsAreNotItsCallersRoots() {
    Node call = graphOf("passesOn").nodesWith(Op.CALL).getLast();
    assertThat(call.isFullSafepoint()).isTrue();
    assertThat(call.roots.slots()).isEmpty();
  }

  @Test
  void theJdksOwnFramesAreNoLargerThanTheirLiveReferences() {
    int largest = 0;
    for (String method : List.of("putVal", "resize", "treeifyBin", "removeNode", "merge")) {
      Graph graph = guest.graphOf("java/util/HashMap", method);
      assertThat(graph.frameSlots).as(method).isLessThanOrEqualTo(mostLiveReferences(graph));
      largest = Math.max(largest, graph.frameSlots);
    }
    assertThat(largest).isGreaterThan(3);
  }

  private static int mostLiveReferences(Graph graph) {
    Liveness liveness = new Liveness(graph);
    long most = 0;
    for (Block block : graph.blocks) {
      BitSet live = liveness.liveOut(block);
      for (Node node : block.nodes.reversed()) {
        most = Math.max(most, live.stream().filter(id -> graph.nodeById(id).isReference()).count());
        Liveness.stepBack(node, live);
      }
    }
    return (int) most;
  }

  @ParameterizedTest
  @CsvSource({"leaf, 0, 0", "fib, 1, 0", "spin, 1, 1", "sum, 1, 1"})
  void pollsAreWhereCodeLoopsOrCalls(String method, int atEntry, int inLoops) {
    Graph graph = graphOf(method);
    assertThat(graph.nodesWith(Op.ENTRY_POLL)).hasSize(atEntry);
    assertThat(graph.nodesWith(Op.LOOP_POLL)).hasSize(inLoops);

    guest.skippedPasses = Set.of("safepoints");
    graph = graphOf(method);
    assertThat(graph.nodesWith(Op.ENTRY_POLL)).isEmpty();
    assertThat(graph.nodesWith(Op.LOOP_POLL)).isEmpty();
  }

  @Test
  void objectsThatDoNotEscapeBecomeScalars() {
    assertThat(graphOf("scalars").nodesWith(Op.NEW)).isEmpty();
    guest.skippedPasses = Set.of("escape");
    assertThat(graphOf("scalars").nodesWith(Op.NEW)).hasSize(2);
  }

  @Test
  void anArrayWithAVariableIndexStaysInTheHeap() {
    assertThat(graphOf("variableIndex").nodesWith(Op.NEW_ARRAY)).hasSize(1);
  }

  @Test
  void anObjectWhoseAddressIsTakenStaysInTheHeap() {
    assertThat(graphOf("addressTaken").decisions.values())
        .anyMatch(decision -> decision.toString().matches(".*Box.*in the heap.*Gc.address.*"));
  }

  @Test
  void preservingNoReferenceLeavesNothingBehind() {
    Graph graph = graphOf("preservesNoReference");
    for (Op op : List.of(Op.NEW, Op.NEW_ARRAY, Op.PRESERVE_BEGIN, Op.PRESERVE, Op.PRESERVE_END)) {
      assertThat(graph.nodesWith(op)).as("%s in\n%s", op, graph).isEmpty();
    }
  }

  @Test
  void aPreserveOfScalarsFollowsTheStoresInsideItsRegion() {
    Graph graph = graphOf("preservesAField");
    assertThat(graph.nodesWith(Op.NEW)).isEmpty();
    assertThat(graph.nodesWith(Op.NEW_ARRAY)).isEmpty();
    assertThat(graph.nodesWith(Op.PRESERVE))
        .noneMatch(Node::isSafepoint)
        .map(store -> store.input(1))
        .isEqualTo(graph.parameters);
  }
}
