package dev.gleaner.compiler.ir;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.objectweb.asm.Opcodes.IF_ICMPEQ;

import dev.gleaner.compiler.pass.RootPlacement;
import org.junit.jupiter.api.Test;

/** The verifier finds the faults that a pass could leave in a graph. */
class VerifierTest {
  private final Graph graph = new Graph(Kind.VOID);
  private final Assembler code = new Assembler(graph, graph.entry);
  private final Node parameter = code.add(Op.PARAMETER, Kind.REF, 0);

  private void finish() {
    code.add(Op.RETURN, Kind.VOID, 0);
    graph.clean();
  }

  private void assertRejected(String fault) {
    assertThatThrownBy(() -> Verifier.verify(graph, "test")).hasMessageContaining(fault);
  }

  @Test
  void aStoreWithNoBarrierMustNotFollowAPoll() {
    Node object = code.newObject(1);
    code.storeField(Storage.REF, object, 8, parameter).initializes = true;
    finish();
    Verifier.verify(graph, "test");

    graph.entry.nodes.add(2, graph.node(Op.LOOP_POLL, Kind.VOID));
    assertRejected("stores past a safepoint with no barrier");
  }

  @Test
  void aValueMustBeDefinedOnEveryPathToItsUse() {
    Block skipping = code.branch(IF_ICMPEQ, parameter, graph.zero(Kind.REF));
    Node value = code.loadField(Storage.REF, parameter, 8);
    code.continueAt(new Block());
    graph.jump(skipping, code.block);
    code.add(Op.KEEP_ALIVE, Kind.VOID, 0, value);
    finish();
    assertRejected("does not dominate a use");
  }

  @Test
  void exactlyTheLiveReferencesAreRoots() {
    Node first = code.add(Op.LOOP_POLL, Kind.VOID, 0);
    code.add(Op.KEEP_ALIVE, Kind.VOID, 0, parameter);
    Node second = code.add(Op.LOOP_POLL, Kind.VOID, 0);
    finish();
    RootPlacement.run(graph, new Liveness(graph));
    Verifier.verify(graph, "test");

    RootMap empty = second.roots;
    second.roots = first.roots;
    assertRejected("roots a dead value");
    first.roots = empty;
    second.roots = empty;
    assertRejected("is live across a safepoint with no root");
  }
}
