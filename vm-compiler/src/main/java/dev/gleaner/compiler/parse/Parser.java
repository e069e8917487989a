package dev.gleaner.compiler.parse;

import static org.objectweb.asm.Opcodes.*;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNCHRONIZED;
import static org.objectweb.asm.Opcodes.IF_ICMPEQ;
import static org.objectweb.asm.Opcodes.IF_ICMPNE;

import dev.gleaner.compiler.ir.Assembler;
import dev.gleaner.compiler.ir.Block;
import dev.gleaner.compiler.ir.Comparisons;
import dev.gleaner.compiler.ir.Graph;
import dev.gleaner.compiler.ir.Kind;
import dev.gleaner.compiler.ir.Linker;
import dev.gleaner.compiler.ir.Node;
import dev.gleaner.compiler.ir.Op;
import dev.gleaner.compiler.ir.Position;
import dev.gleaner.compiler.ir.SourceMethod;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** Follows a method's control flow and builds its blocks. {@link Instructions} fills them. */
public final class Parser {
  private final Assembler code;
  private final SourceMethod method;
  private final MethodNode body;
  private final Linker linker;
  private final AbstractInsnNode[] instructions;
  private final int[] lines;
  private final @Nullable Position caller;
  private final @Nullable Consumer<Block> outerCatcher;
  private final Consumer<Node> onReturn;
  private final Map<LabelNode, Join> joins = new HashMap<>();
  private final Map<List<TryCatchBlockNode>, Join> landingPads = new HashMap<>();
  private final Deque<Join> unparsed = new ArrayDeque<>();
  private FrameState state;
  private int index;

  /** The object that a synchronized method has locked. */
  private @Nullable Node monitor;

  private Parser(Assembler code, SourceMethod method, Consumer<Node> onReturn) {
    this.code = code;
    this.method = method;
    this.onReturn = onReturn;
    body = method.code();
    linker = method.linker();
    instructions = body.instructions.toArray();
    lines = new int[instructions.length];
    caller = code.position;
    outerCatcher = code.catcher;
    state = new FrameState(body.maxLocals, body.maxStack);
  }

  /** Builds the graph of a method. */
  public static Graph parse(SourceMethod method) {
    MethodNode body = method.code();
    Graph graph = new Graph(Kind.of(Type.getReturnType(body.desc)));
    Assembler code = new Assembler(graph, graph.entry);
    if ((body.access & ACC_STATIC) == 0) {
      graph.parameters.add(code.add(Op.PARAMETER, Kind.REF, 0));
      graph.parameters.getFirst().nonNull = true;
    }
    for (Type type : Type.getArgumentTypes(body.desc)) {
      graph.parameters.add(code.add(Op.PARAMETER, Kind.of(type), graph.parameters.size()));
    }
    parseInto(
        code,
        method,
        graph.parameters,
        result -> {
          Node[] inputs = result.kind == Kind.VOID ? new Node[0] : new Node[] {result};
          code.add(Op.RETURN, Kind.VOID, 0, inputs);
        });
    graph.clean();
    return graph;
  }

  /**
   * Appends a method's body where the assembler stands, as called from its position and covered by
   * its catcher.
   *
   * @param onReturn ends the assembler's block at each return, given the result
   */
  public static void parseInto(
      Assembler code, SourceMethod method, List<Node> arguments, Consumer<Node> onReturn) {
    new Parser(code, method, onReturn).parse(arguments);
  }

  private void parse(List<Node> arguments) {
    findJoins();
    int local = 0;
    for (Node argument : arguments) {
      state.slots[local] = argument;
      local += argument.kind.size();
    }
    if ((body.access & ACC_SYNCHRONIZED) != 0) {
      code.position = new Position(method, -1, firstLine(body), caller);
      monitor =
          (body.access & ACC_STATIC) == 0
              ? arguments.getFirst()
              : linker.constant(code, Type.getObjectType(method.ownerName()));
      linker.monitorEnter(code, monitor);
    }
    parseFrom(0);
    while (!unparsed.isEmpty()) {
      Join join = unparsed.pop();
      code.block = join.block;
      state = join.entryState();
      if (join.handlers != null) {
        dispatchException(join.handlers);
      } else {
        parseFrom(join.start + 1);
      }
    }
  }

  /** Returns the line of a method's first instruction, or -1. */
  public static int firstLine(MethodNode body) {
    for (AbstractInsnNode instruction : body.instructions) {
      if (instruction instanceof LineNumberNode line) {
        return line.line;
      }
    }
    return -1;
  }

  private void findJoins() {
    int line = -1;
    for (int i = 0; i < instructions.length; i++) {
      AbstractInsnNode instruction = instructions[i];
      if (instruction instanceof LineNumberNode number) {
        line = number.line;
      } else if (instruction instanceof JumpInsnNode jump) {
        join(jump.label).edges++;
      } else if (instruction.getOpcode() == TABLESWITCH
          || instruction.getOpcode() == LOOKUPSWITCH) {
        for (LabelNode target : switchTargets(instruction)) {
          join(target).edges++;
        }
      }
      lines[i] = line;
    }
    for (TryCatchBlockNode handler : body.tryCatchBlocks) {
      join(handler.handler).edges += 2;
    }
    for (Join join : joins.values()) {
      join.edges += join.start == 0 || fallsThrough(instructions[join.start - 1]) ? 1 : 0;
    }
  }

  private static boolean fallsThrough(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    return opcode != GOTO && opcode != ATHROW && !(opcode >= TABLESWITCH && opcode <= RETURN);
  }

  private Join join(LabelNode label) {
    Join join = joins.get(label);
    if (join == null) {
      join = new Join(body.instructions.indexOf(label), null);
      joins.put(label, join);
    }
    return join;
  }

  private void parseFrom(int start) {
    Instructions straightLine = new Instructions(code, linker, state);
    for (index = start; ; index++) {
      AbstractInsnNode instruction = instructions[index];
      int opcode = instruction.getOpcode();
      if (opcode < 0) {
        if (instruction instanceof LabelNode label && joins.containsKey(label)) {
          jump(code.block, label);
          return;
        }
        continue;
      }
      code.position = new Position(method, index, lines[index], caller);
      code.catcher = catcherHere();
      if (instruction instanceof JumpInsnNode jump) {
        if (!branch(opcode, jump.label)) {
          return;
        }
      } else if (fallsThrough(instruction)) {
        straightLine.parse(instruction);
      } else {
        leave(instruction);
        return;
      }
    }
  }

  private void jump(Block from, LabelNode label) {
    Join join = join(label);
    code.graph.jump(from, join.block);
    if (join.merge(code.graph, state)) {
      unparsed.push(join);
    }
  }

  /** Parses a jump, and tells whether control may fall through it. */
  private boolean branch(int opcode, LabelNode target) {
    if (opcode == GOTO) {
      jump(code.block, target);
      return false;
    }
    boolean binary = opcode >= IF_ICMPEQ && opcode <= IF_ACMPNE;
    Node last = state.pop();
    Node right = binary ? last : code.graph.zero(last.kind);
    Node left = binary ? state.pop() : last;
    int comparison =
        switch (opcode) {
          case IFNULL, IF_ACMPEQ -> IF_ICMPEQ;
          case IFNONNULL, IF_ACMPNE -> IF_ICMPNE;
          default -> binary ? opcode : opcode - IFEQ + IF_ICMPEQ;
        };
    Boolean outcome = Comparisons.outcome(comparison, left, right);
    if (outcome == null) {
      jump(code.branch(comparison, left, right), target);
      return true;
    }
    // Folding here also spares loading the classes that dead code names.
    return !outcome || branch(GOTO, target);
  }

  /** Parses a switch, a throw or a return. */
  private void leave(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    if (opcode == TABLESWITCH || opcode == LOOKUPSWITCH) {
      parseSwitch(instruction);
    } else if (opcode == ATHROW) {
      Node throwable = state.pop();
      code.nullCheck(throwable);
      raise(throwable);
    } else {
      Node result = opcode == RETURN ? code.graph.zero(Kind.VOID) : state.pop();
      unlock();
      onReturn.accept(result);
    }
  }

  private void raise(Node throwable) {
    code.add(Op.THROW, Kind.VOID, 0, linker.wrap(code, throwable));
  }

  private void unlock() {
    if (monitor != null) {
      linker.monitorExit(code, monitor);
    }
  }

  /** Returns the default target, then that of each key. */
  private static List<LabelNode> switchTargets(AbstractInsnNode instruction) {
    List<LabelNode> targets = new ArrayList<>();
    if (instruction instanceof TableSwitchInsnNode table) {
      targets.add(table.dflt);
      targets.addAll(table.labels);
    } else if (instruction instanceof LookupSwitchInsnNode lookup) {
      targets.add(lookup.dflt);
      targets.addAll(lookup.labels);
    }
    return targets;
  }

  private void parseSwitch(AbstractInsnNode instruction) {
    Node node = code.add(Op.SWITCH, Kind.VOID, 0, state.pop());
    node.cases = new TreeMap<>();
    List<LabelNode> targets = switchTargets(instruction);
    Map<LabelNode, Integer> successors = new HashMap<>();
    for (int i = 0; i < targets.size(); i++) {
      LabelNode target = targets.get(i);
      int successor = successors.getOrDefault(target, successors.size());
      if (successors.put(target, successor) == null) {
        Block edge = new Block();
        code.block.addSuccessor(edge);
        jump(edge, target);
      }
      if (successor > 0) {
        int key =
            instruction instanceof TableSwitchInsnNode table
                ? table.min + i - 1
                : ((LookupSwitchInsnNode) instruction).keys.get(i - 1);
        node.cases.put(key, successor);
      }
    }
  }

  private @Nullable Consumer<Block> catcherHere() {
    List<TryCatchBlockNode> handlers = new ArrayList<>(0);
    for (TryCatchBlockNode handler : body.tryCatchBlocks) {
      if (body.instructions.indexOf(handler.start) <= index
          && index < body.instructions.indexOf(handler.end)) {
        handlers.add(handler);
      }
    }
    if (handlers.isEmpty() && monitor == null) {
      return outerCatcher;
    }
    return thrower -> {
      Join pad = landingPads.computeIfAbsent(handlers, key -> new Join(-1, key));
      pad.edges += 2;
      thrower.setHandler(pad.block);
      if (pad.merge(code.graph, state.withEmptyStack())) {
        unparsed.push(pad);
      }
    };
  }

  /** Fills a landing pad: it tries each handler's type in turn, and rethrows if none matches. */
  private void dispatchException(List<TryCatchBlockNode> handlers) {
    code.catcher = outerCatcher;
    Node throwable = linker.unwrap(code, code.add(Op.CATCH, Kind.EXCEPTION, 0));
    throwable.nonNull = true;
    state.push(throwable);
    for (TryCatchBlockNode handler : handlers) {
      if (handler.type == null || handler.type.equals("java/lang/Throwable")) {
        jump(code.block, handler.handler);
        return;
      }
      Node matches = linker.instanceOf(code, throwable, handler.type);
      jump(code.branch(IF_ICMPNE, matches, code.constant(0)), handler.handler);
    }
    unlock();
    raise(throwable);
  }
}
