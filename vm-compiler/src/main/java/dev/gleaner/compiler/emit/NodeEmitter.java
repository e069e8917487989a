package dev.gleaner.compiler.emit;

import dev.gleaner.api.ObjectLayout;
import dev.gleaner.binding.Mutator;
import dev.gleaner.compiler.ir.HostCall;
import dev.gleaner.compiler.ir.HostCall.Hidden;
import dev.gleaner.compiler.ir.Kind;
import dev.gleaner.compiler.ir.Node;
import dev.gleaner.compiler.ir.Op;
import dev.gleaner.compiler.ir.Position;
import dev.gleaner.compiler.ir.RootMap;
import java.util.BitSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.GeneratorAdapter;

/** Writes the nodes that do not end a block, with the root stores and reloads around safepoints. */
final class NodeEmitter {
  private static final RootMap NO_ROOTS = new RootMap(List.of(), new BitSet());

  private final GeneratorAdapter code;
  private final MethodVisitor raw;
  private final HostFrame frame;
  private final Target target;
  private final NavigableMap<Integer, Position> positions = new TreeMap<>();
  private Label beforeThrower = new Label();
  private Label afterThrower = new Label();

  NodeEmitter(GeneratorAdapter code, HostFrame frame, Target target) {
    this.code = code;
    this.frame = frame;
    this.target = target;
    // The adapter would renumber locals that it did not make itself.
    raw = code.getDelegate();
  }

  NavigableMap<Integer, Position> positions() {
    return positions;
  }

  /** Writes a node with its expression, unless it is part of another's, and stores its value. */
  void statement(Node node) {
    if (frame.isNested(node)
        || node.op == Op.PARAMETER
        || node.op == Op.CATCH
        || increments(node)) {
      return;
    }
    evaluate(node);
    if (frame.localOf(node) >= 0) {
      store(node);
    } else if (node.kind != Kind.VOID) {
      code.visitInsn(node.kind.size() == 2 ? Opcodes.POP2 : Opcodes.POP);
    }
  }

  private boolean increments(Node node) {
    int local = frame.localOf(node);
    if (node.op != Op.ARITHMETIC
        || node.immediate != Opcodes.IADD
        || !node.input(1).isConstant()
        || local < 0
        || local != frame.localOf(node.input(0))) {
      return false;
    }
    int step = node.input(1).value.intValue();
    if (step == (short) step) {
      raw.visitIincInsn(local, step);
    }
    return step == (short) step;
  }

  void push(Node value) {
    if (value.isConstant()) {
      switch (value.kind) {
        case LONG -> code.push(value.value.longValue());
        case FLOAT -> code.push(value.value.floatValue());
        case DOUBLE -> code.push(value.value.doubleValue());
        default -> code.push(value.value.intValue());
      }
    } else if (frame.isNested(value)) {
      evaluate(value);
    } else {
      raw.visitVarInsn(value.kind.hostType().getOpcode(Opcodes.ILOAD), frame.localOf(value));
    }
  }

  void store(Node value) {
    raw.visitVarInsn(value.kind.hostType().getOpcode(Opcodes.ISTORE), frame.localOf(value));
  }

  void pushInputs(Node node) {
    for (Node input : node.inputs) {
      push(input);
    }
  }

  private void evaluate(Node node) {
    HostCall call = node.call;
    if (call == null) {
      pushInputs(node);
      code.visitInsn(node.immediate);
      return;
    }
    RootMap roots = node.roots == null ? NO_ROOTS : node.roots;
    HostCall slow = call.slowPath();
    if (slow == null) {
      call(node, call, roots);
    } else if (SlowPathStubs.isOpenCoded(node, target)) {
      call(node, call, NO_ROOTS);
      Label done = SlowPathStubs.skipSlowPath(code, node.kind != Kind.VOID);
      call(node, slow, roots);
      code.mark(done);
    } else {
      pushHidden(Hidden.MUTATOR_AND_TOP);
      pushInputs(node);
      for (Node root : roots.slots()) {
        pushRoot(root);
      }
      invoke(node, SlowPathStubs.stubFor(node, call, slow, roots.slots().size(), target));
    }
  }

  private void call(Node node, HostCall call, RootMap roots) {
    if (call.receiver() != null) {
      push(node.input(0));
      call.receiver().emit(code);
      if (call.opcode() == Opcodes.INVOKEVIRTUAL) {
        code.visitTypeInsn(Opcodes.CHECKCAST, call.owner());
      }
    }
    pushHidden(call.hidden());
    SlowPathStubs.advanceTop(code, Mutator.advance(roots.slots().size(), 0));
    pushInputs(node);
    // After the arguments, since a call among them would overwrite the slots.
    BitSet stale = roots.stale();
    for (int slot = stale.nextSetBit(0); slot >= 0; slot = stale.nextSetBit(slot + 1)) {
      pushSlot(slot);
      pushRoot(roots.slots().get(slot));
      SlowPathStubs.STORE_ROOT.emit(code);
    }
    invoke(node, call);
    reload(roots);
  }

  private void invoke(Node node, HostCall call) {
    if (!node.canThrow() && !node.isSafepoint()) {
      call.emit(code);
      return;
    }
    beforeThrower = code.mark();
    call.emit(code);
    afterThrower = code.mark();
    note(beforeThrower, node.position);
  }

  /**
   * Records the guest position of the code from a label on. Another thread's stack gives lines and
   * no offsets, so the offset serves as the host's line.
   */
  void note(Label label, @Nullable Position position) {
    if (position != null) {
      positions.put(label.getOffset(), position);
      code.visitLineNumber(label.getOffset(), label);
    }
  }

  void raise(Node terminator) {
    pushInputs(terminator);
    beforeThrower = code.mark();
    code.throwException();
    afterThrower = code.mark();
  }

  /** Covers just the last instruction that can throw: around it, locals hold other values. */
  void coverThrower(Label handler) {
    code.visitTryCatchBlock(
        beforeThrower, afterThrower, handler, Kind.EXCEPTION.hostType().getInternalName());
  }

  /** Reads references back from their slots, if a collection may have updated those. */
  void reload(RootMap roots) {
    for (int slot = 0; target.reloadsRoots() && slot < roots.slots().size(); slot++) {
      Node root = roots.slots().get(slot);
      if (root != null) {
        pushSlot(slot);
        SlowPathStubs.LOAD_ROOT.emit(code);
        store(root);
      }
    }
  }

  private void pushSlot(int slot) {
    pushHidden(Hidden.MUTATOR_AND_TOP);
    code.push(slot * ObjectLayout.SLOT_BYTES);
  }

  private void pushRoot(@Nullable Node root) {
    if (root == null) {
      code.push(ObjectLayout.NULL);
    } else {
      push(root);
    }
  }

  private void pushHidden(Hidden hidden) {
    if (hidden != Hidden.NONE) {
      raw.visitVarInsn(Opcodes.ALOAD, HostFrame.MUTATOR);
    }
    if (hidden == Hidden.MUTATOR_AND_TOP) {
      raw.visitVarInsn(Opcodes.LLOAD, HostFrame.TOP);
    }
  }
}
