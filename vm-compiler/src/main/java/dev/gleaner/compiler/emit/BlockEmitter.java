package dev.gleaner.compiler.emit;

import static org.objectweb.asm.Opcodes.*;
import static org.objectweb.asm.Opcodes.IF_ICMPEQ;

import dev.gleaner.compiler.ir.Block;
import dev.gleaner.compiler.ir.Node;
import dev.gleaner.compiler.ir.Op;
import dev.gleaner.compiler.ir.RootMap;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.commons.GeneratorAdapter;

/** Writes blocks as one host method: their order, jumps, moves for phis, and exception ranges. */
class BlockEmitter {
  final GeneratorAdapter code;
  final NodeEmitter nodes;
  final HostFrame frame;
  private final Target target;
  private final Map<Block, Label> labels = new LinkedHashMap<>();

  /** The code that a host handler starts with, shared by the edges that need the same. */
  private final Map<List<Object>, Landing> landings = new LinkedHashMap<>();

  private record Landing(Label label, Block from, Block handler, @Nullable RootMap reloads) {}

  BlockEmitter(GeneratorAdapter code, HostFrame frame, Target target) {
    this.code = code;
    this.frame = frame;
    this.target = target;
    nodes = new NodeEmitter(code, frame, target);
  }

  /** Adds this frame's charge to the top, once, so that every safepoint passes it on. */
  final void chargeFrame() {
    if (frame.charge() != 0) {
      code.getDelegate().visitVarInsn(LLOAD, HostFrame.TOP);
      SlowPathStubs.advanceTop(code, frame.charge());
      code.getDelegate().visitVarInsn(LSTORE, HostFrame.TOP);
    }
  }

  /** Writes the blocks. Control falls into the first. */
  final void emit(List<Block> blocks) {
    List<Block> written = new ArrayList<>();
    for (Block block : blocks) {
      if (destination(block) == block) {
        written.add(block);
      }
    }
    for (int i = 0; i < written.size(); i++) {
      emit(written.get(i), i + 1 < written.size() ? written.get(i + 1) : null);
    }
    for (Landing landing : landings.values()) {
      code.mark(landing.label);
      code.getDelegate().visitVarInsn(ASTORE, frame.exceptionLocal());
      if (landing.reloads != null) {
        nodes.reload(landing.reloads);
      }
      follow(landing.from, landing.handler, null);
    }
  }

  /** Returns the blocks that the written code jumps to or defines. */
  final Set<Block> labelled() {
    return labels.keySet();
  }

  final Label label(Block block) {
    return labels.computeIfAbsent(destination(block), _ -> new Label());
  }

  /** Skips a branch's target that only jumps on. */
  final Block destination(Block block) {
    boolean idle =
        block.nodes.size() == 1
            && block.terminator().op == Op.GOTO
            && block.predecessors.size() == 1
            && block.predecessors.getFirst().terminator().op != Op.GOTO
            && moves(block, block.successors.getFirst()).isEmpty();
    return idle ? block.successors.getFirst() : block;
  }

  private void emit(Block block, @Nullable Block next) {
    code.mark(label(block));
    if (block.isLoopHeader()) {
      nodes.note(label(block), block.terminator().position);
    }
    for (Node node : block.nodes.subList(0, block.nodes.size() - 1)) {
      nodes.statement(node);
    }
    Node terminator = block.terminator();
    if (terminator.op == Op.THROW) {
      nodes.raise(terminator);
    }
    if (block.handler != null) {
      nodes.coverThrower(landing(block, block.handler));
    }
    switch (terminator.op) {
      case GOTO -> follow(block, block.successors.getFirst(), next);
      case IF -> branch(block, next);
      case SWITCH -> select(block);
      case RETURN -> leave(terminator);
      default -> {}
    }
  }

  void leave(Node terminator) {
    nodes.pushInputs(terminator);
    code.returnValue();
  }

  private Label landing(Block from, Block handler) {
    Node thrower = Objects.requireNonNull(from.thrower());
    RootMap reloads = target.reloadsRoots() ? thrower.roots : null;
    List<Object> key = new ArrayList<>(moves(from, handler));
    key.add(handler);
    key.add(reloads == null ? List.of() : reloads.slots());
    return landings.computeIfAbsent(key, _ -> new Landing(new Label(), from, handler, reloads))
        .label;
  }

  /** Returns the phis that an edge must write, each followed by its new value. */
  private List<Node> moves(Block from, Block to) {
    List<Node> moves = new ArrayList<>(0);
    int edge = to.phis.isEmpty() ? -1 : to.predecessors.indexOf(from);
    for (Node phi : to.phis) {
      if (frame.localOf(phi) != frame.localOf(phi.input(edge))) {
        moves.add(phi);
        moves.add(phi.input(edge));
      }
    }
    return moves;
  }

  private void follow(Block from, Block to, @Nullable Block next) {
    // Going through the operand stack makes the moves simultaneous.
    List<Node> moves = moves(from, to);
    for (int i = 1; i < moves.size(); i += 2) {
      nodes.push(moves.get(i));
    }
    for (int i = moves.size() - 2; i >= 0; i -= 2) {
      nodes.store(moves.get(i));
    }
    jump(to, next);
  }

  private void jump(Block to, @Nullable Block next) {
    if (destination(to) != next) {
      code.goTo(label(to));
    }
  }

  private void branch(Block block, @Nullable Block next) {
    Node test = block.terminator();
    boolean negate = destination(block.successors.getFirst()) == next;
    // The JVM numbers each comparison beside its opposite.
    int opcode = negate ? IF_ICMPEQ + ((test.immediate - IF_ICMPEQ) ^ 1) : test.immediate;
    nodes.push(test.input(0));
    if (test.input(1).isConstant() && test.input(1).value.intValue() == 0) {
      opcode += IFEQ - IF_ICMPEQ;
    } else {
      nodes.push(test.input(1));
    }
    code.visitJumpInsn(opcode, label(block.successors.get(negate ? 1 : 0)));
    jump(block.successors.get(negate ? 0 : 1), next);
  }

  private void select(Block block) {
    Node node = block.terminator();
    NavigableMap<Integer, Label> cases = new TreeMap<>();
    node.cases.forEach((key, successor) -> cases.put(key, label(block.successors.get(successor))));
    nodes.pushInputs(node);
    select(cases, label(block.successors.getFirst()));
  }

  /** Switches on the int that is on the operand stack. */
  final void select(NavigableMap<Integer, Label> cases, Label otherwise) {
    long range = cases.isEmpty() ? 0 : (long) cases.lastKey() - cases.firstKey() + 1;
    if (range > 0 && range <= 3L * cases.size()) {
      Label[] table = new Label[(int) range];
      for (int i = 0; i < table.length; i++) {
        table[i] = cases.getOrDefault(cases.firstKey() + i, otherwise);
      }
      code.visitTableSwitchInsn(cases.firstKey(), cases.lastKey(), otherwise, table);
    } else {
      int[] keys = new int[cases.size()];
      int count = 0;
      for (int key : cases.keySet()) {
        keys[count++] = key;
      }
      code.visitLookupSwitchInsn(otherwise, keys, cases.values().toArray(new Label[0]));
    }
  }
}
