package dev.gleaner.compiler.pass;

import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IF_ICMPGE;
import static org.objectweb.asm.Opcodes.IF_ICMPGT;
import static org.objectweb.asm.Opcodes.IF_ICMPLE;
import static org.objectweb.asm.Opcodes.IF_ICMPLT;

import dev.gleaner.compiler.ir.Assembler;
import dev.gleaner.compiler.ir.Block;
import dev.gleaner.compiler.ir.Effect;
import dev.gleaner.compiler.ir.Graph;
import dev.gleaner.compiler.ir.HostCall;
import dev.gleaner.compiler.ir.HostMethods;
import dev.gleaner.compiler.ir.Kind;
import dev.gleaner.compiler.ir.Node;
import dev.gleaner.compiler.ir.Op;
import dev.gleaner.compiler.ir.Position;
import dev.gleaner.compiler.runtime.Checks;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An innermost loop without calls that steps a counter towards a fixed bound. A poll in its body
 * would keep HotSpot from unrolling it, so it runs in strips of bounded length, with polls between.
 */
final class CountedLoop {
  private static final HostMethods CHECKS = new HostMethods(Checks.class);
  private static final HostCall STRIP_UP = CHECKS.call("stripUp", Effect.NONE);
  private static final HostCall STRIP_DOWN = CHECKS.call("stripDown", Effect.NONE);

  private final Graph graph;
  private final Block header;
  private final Node test;
  private final boolean rises;

  private CountedLoop(Graph graph, Block header, boolean rises) {
    this.graph = graph;
    this.header = header;
    this.rises = rises;
    test = header.terminator();
  }

  /** Recognizes a header that leaves the loop when its comparison holds, as javac writes them. */
  static @Nullable CountedLoop at(Graph graph, Block header) {
    Node test = header.terminator();
    if (test.op != Op.IF
        || header.predecessors.size() != 2
        || header.predecessors.getFirst().index >= header.index
        || header.predecessors.getFirst().handler == header
        || !header.phis.contains(test.input(0))) {
      return null;
    }
    Node next = test.input(0).input(1);
    if (next.op != Op.ARITHMETIC
        || next.immediate != IADD
        || next.input(0) != test.input(0)
        || !next.input(1).isConstant()) {
      return null;
    }
    int step = next.input(1).value.intValue();
    return reachesBound(test, step) && hasPlainBody(header)
        ? new CountedLoop(graph, header, step > 0)
        : null;
  }

  /** Tells whether the counter meets the bound before it can overflow. */
  private static boolean reachesBound(Node test, int step) {
    int strict = step > 0 ? IF_ICMPGE : IF_ICMPLE;
    int inclusive = step > 0 ? IF_ICMPGT : IF_ICMPLT;
    if (test.immediate == strict && (step == 1 || step == -1)) {
      return true;
    }
    long beyond = test.input(1).value.longValue() + step;
    return step != 0
        && (test.immediate == strict || test.immediate == inclusive)
        && test.input(1).isConstant()
        && beyond == (int) beyond;
  }

  /** Checks the body, and that all else in the header gives the same result on every turn. */
  private static boolean hasPlainBody(Block header) {
    Set<Node> varying = new HashSet<>(header.phis);
    Set<Block> body = new HashSet<>(List.of(header));
    Deque<Block> work = new ArrayDeque<>(List.of(header.predecessors.getLast()));
    while (!work.isEmpty()) {
      Block block = work.pop();
      if (body.add(block)) {
        if (block.index < header.index || block.isLoopHeader()) {
          return false;
        }
        for (Node node : block.nodes) {
          if (node.isFullSafepoint()) {
            return false;
          }
        }
        work.addAll(block.predecessors);
      }
    }
    for (Node node : header.nodes.subList(0, header.nodes.size() - 1)) {
      if ((node.op != Op.NULL_CHECK && node.op != Op.ARRAY_LENGTH && node.op != Op.ARITHMETIC)
          || !Collections.disjoint(varying, node.inputs)) {
        return false;
      }
    }
    return !varying.contains(header.terminator().input(1))
        && !body.contains(header.successors.getFirst());
  }

  @Nullable Position position() {
    return test.position;
  }

  /**
   * Wraps the loop in an outer one that sets the bound of each strip. The end of a strip tests the
   * real bound, so the header still dominates the exit and no later use of its phis changes.
   */
  void cutIntoStrips(Node poll) {
    Block before = header.predecessors.getFirst();
    Block outer = new Block();
    before.successors.set(0, outer);
    outer.predecessors.add(before);
    Node counter = test.input(0);
    Node bound = test.input(1);
    for (Node phi : header.phis) {
      Node carried = graph.node(Op.PHI, phi.kind, phi.input(0), phi);
      outer.phis.add(carried);
      phi.inputs.set(0, carried);
    }
    outer.nodes.addAll(header.nodes.subList(0, header.nodes.size() - 1));
    header.nodes.subList(0, header.nodes.size() - 1).clear();
    Assembler code = new Assembler(graph, outer);
    test.inputs.set(1, code.call(rises ? STRIP_UP : STRIP_DOWN, Kind.INT, counter.input(0), bound));
    code.add(Op.GOTO, Kind.VOID, 0);
    outer.successors.add(header);
    header.predecessors.set(0, outer);

    Block exit = header.successors.getFirst();
    code.block = new Block();
    header.successors.set(0, code.block);
    code.block.predecessors.add(header);
    Block done = code.branch(test.immediate, counter, bound);
    exit.predecessors.clear();
    graph.jump(done, exit);
    code.block.nodes.add(poll);
    graph.jump(code.block, outer);
  }
}
