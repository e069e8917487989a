package dev.gleaner.compiler.emit;

import static org.objectweb.asm.Opcodes.*;

import dev.gleaner.compiler.host.HostClass;
import dev.gleaner.compiler.ir.Assembler;
import dev.gleaner.compiler.ir.Block;
import dev.gleaner.compiler.ir.Graph;
import dev.gleaner.compiler.ir.Kind;
import dev.gleaner.compiler.ir.Liveness;
import dev.gleaner.compiler.ir.Node;
import dev.gleaner.compiler.ir.Op;
import dev.gleaner.compiler.runtime.Spill;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;

/**
 * Writes a method that is too large for the host as several parts, and a loop that calls them. A
 * part is entered at a block, and returns the index of the block to go on with. The live values
 * pass between parts in a {@link Spill}; the shadow-stack frame is common to all.
 */
final class Splitter {
  private static final Type SPILL = Type.getType(Spill.class);
  private static final int RETURNED = -1;

  /** A generous estimate of a part's bytes. It leaves room for the code that enters and leaves. */
  private static final int PART_BYTES = 12_000;

  private static final int BLOCK_BYTES = PART_BYTES / 4;
  private static final int MAX_CASES = 64;

  private final String name;
  private final Graph graph;
  private final Target target;
  private final Liveness liveness;
  private final HostFrame frame;
  private final String partDescriptor;

  Splitter(String name, Graph graph, Target target) {
    this.name = name;
    this.graph = graph;
    this.target = target;
    for (Block block : graph.blocks) {
      cutSwitch(block);
      cut(block);
    }
    graph.order();
    liveness = new Liveness(graph);
    frame = new HostFrame(graph, liveness, target);
    partDescriptor =
        Type.getMethodDescriptor(
            Type.INT_TYPE, target.mutatorType(), Type.LONG_TYPE, SPILL, Type.INT_TYPE);
  }

  private static int estimate(Node node) {
    int roots = node.roots == null ? 0 : node.roots.slots().size();
    return 12 + 4 * node.inputs.size() + 24 * roots + 12 * node.cases.size();
  }

  /**
   * Halves a switch until each piece is small, since every target may need code to leave its part.
   */
  private void cutSwitch(Block block) {
    Node whole = block.terminator();
    if (whole.cases.size() > MAX_CASES) {
      List<Block> targets = List.copyOf(block.successors);
      for (Block target : targets) {
        target.predecessors.clear();
      }
      block.nodes.removeLast();
      block.successors.clear();
      select(block, whole, List.copyOf(whole.cases.keySet()), targets);
    }
  }

  private void select(Block block, Node whole, List<Integer> keys, List<Block> targets) {
    Assembler code = new Assembler(graph, block);
    if (keys.size() > MAX_CASES) {
      int middle = keys.size() / 2;
      Block below = code.branch(IF_ICMPLT, whole.input(0), code.constant(keys.get(middle)));
      select(below, whole, keys.subList(0, middle), targets);
      select(code.block, whole, keys.subList(middle, keys.size()), targets);
      return;
    }
    Node piece = code.add(Op.SWITCH, Kind.VOID, 0, whole.input(0));
    piece.cases = new TreeMap<>();
    addEdge(block, targets.getFirst());
    for (int key : keys) {
      piece.cases.put(key, block.successors.size());
      addEdge(block, targets.get(Objects.requireNonNull(whole.cases.get(key))));
    }
  }

  private void addEdge(Block from, Block to) {
    from.addSuccessor(new Block());
    graph.jump(from.successors.getLast(), to);
  }

  private void cut(Block block) {
    int bytes = 0;
    for (int i = block.nodes.size() - 2; i > graph.parameters.size(); i--) {
      bytes += estimate(block.nodes.get(i));
      if (bytes > BLOCK_BYTES) {
        Block rest = new Block();
        block.moveTail(i, rest);
        graph.jump(block, rest);
        bytes = 0;
      }
    }
  }

  HostClass emit() {
    ClassWriter writer = HostClass.begin(name, 0, "java/lang/Object");
    GeneratorAdapter code = Backend.begin(writer, graph, target);
    Part driver = new Part(code);
    driver.chargeFrame();
    code.newInstance(SPILL);
    code.dup();
    code.push(frame.exceptionLocal() + 1);
    code.visitMethodInsn(INVOKESPECIAL, SPILL.getInternalName(), "<init>", "(I)V", false);
    driver.local(ASTORE, 0);
    for (Node parameter : graph.parameters) {
      driver.save(frame.localOf(parameter), parameter);
    }
    code.push(graph.entry.index);

    Label dispatch = code.mark();
    driver.local(ISTORE, 1);
    for (List<Block> part : partition()) {
      String partName = name + "$" + part.getFirst().index;
      target.loader().declare(partName, () -> emitPart(partName, part));
      Label later = new Label();
      driver.local(ILOAD, 1);
      code.push(part.getLast().index);
      code.visitJumpInsn(IF_ICMPGT, later);
      code.loadArgs(0, 2);
      driver.local(ALOAD, 0);
      driver.local(ILOAD, 1);
      code.visitMethodInsn(INVOKESTATIC, partName, Target.METHOD, partDescriptor, false);
      code.dup();
      code.visitJumpInsn(IFGE, dispatch);
      code.pop();
      if (graph.returnKind != Kind.VOID) {
        driver.restore(0, graph.returnKind);
      }
      code.returnValue();
      code.mark(later);
    }
    code.throwException(Type.getType(IllegalStateException.class), "no such block");
    code.endMethod();
    return HostClass.of(name, writer);
  }

  private List<List<Block>> partition() {
    List<List<Block>> parts = new ArrayList<>();
    int bytes = PART_BYTES;
    for (Block block : graph.blocks) {
      if (bytes >= PART_BYTES) {
        parts.add(new ArrayList<>());
        bytes = 0;
      }
      parts.getLast().add(block);
      for (Node node : block.nodes) {
        bytes += estimate(node);
      }
      // Any edge may cross to another part, and then saves and restores what is live.
      bytes += 12 * (1 + block.exits().size()) * liveness.liveOut(block).cardinality();
    }
    return parts;
  }

  private HostClass emitPart(String partName, List<Block> blocks) {
    ClassWriter writer = HostClass.begin(partName, 0, "java/lang/Object");
    GeneratorAdapter code = HostClass.staticMethod(writer, Target.METHOD, partDescriptor);
    Part part = new Part(code);
    Set<Block> members = new HashSet<>(blocks);
    code.loadArg(2);
    part.local(ASTORE, 0);
    TreeMap<Integer, Label> entries = new TreeMap<>();
    for (Block block : graph.blocks) {
      for (Block exit : members.contains(block) ? List.<Block>of() : block.exits()) {
        for (Block entry : List.of(exit, part.destination(exit))) {
          if (members.contains(entry)) {
            entries.putIfAbsent(entry.index, new Label());
          }
        }
      }
    }
    entries.putIfAbsent(blocks.getFirst().index, new Label());
    code.loadArg(3);
    part.select(entries, entries.firstEntry().getValue());
    entries.forEach((index, label) -> part.enter(graph.blocks.get(index), label));
    part.emit(blocks);
    for (Block block : part.labelled()) {
      if (!members.contains(block)) {
        part.exitTo(block);
      }
    }
    code.endMethod();
    return new HostClass(partName, writer.toByteArray(), part.nodes.positions());
  }

  /** One of the host methods. It keeps the spill and a block's index after the frame's locals. */
  private final class Part extends BlockEmitter {
    Part(GeneratorAdapter code) {
      super(code, Splitter.this.frame, target);
    }

    void local(int opcode, int extra) {
      code.getDelegate().visitVarInsn(opcode, frame.exceptionLocal() + 2 + extra);
    }

    private List<Node> liveAt(Block block) {
      List<Node> values = new ArrayList<>(block == graph.entry ? graph.parameters : block.phis);
      liveness.liveIn(block).stream().forEach(id -> values.add(graph.nodeById(id)));
      if (block.nodes.getFirst().op == Op.CATCH) {
        values.add(block.nodes.getFirst());
      }
      return values;
    }

    void enter(Block block, Label label) {
      code.mark(label);
      for (Node value : liveAt(block)) {
        restore(frame.localOf(value), value.kind);
        nodes.store(value);
      }
      code.goTo(label(block));
    }

    void exitTo(Block block) {
      code.mark(label(block));
      for (Node value : liveAt(block)) {
        save(frame.localOf(value), value);
      }
      code.push(block.index);
      code.returnValue();
    }

    @Override
    void leave(Node terminator) {
      for (Node result : terminator.inputs) {
        save(0, result);
      }
      code.push(RETURNED);
      code.returnValue();
    }

    void save(int index, Node value) {
      pushArray(value.kind);
      code.push(index);
      nodes.push(value);
      code.arrayStore(value.kind.hostType());
    }

    void restore(int index, Kind kind) {
      pushArray(kind);
      code.push(index);
      code.arrayLoad(kind.hostType());
    }

    private void pushArray(Kind kind) {
      local(ALOAD, 0);
      String field = kind == Kind.REF ? "ints" : kind.name().toLowerCase(Locale.ROOT) + "s";
      code.visitFieldInsn(
          GETFIELD, SPILL.getInternalName(), field, "[" + kind.hostType().getDescriptor());
    }
  }
}
