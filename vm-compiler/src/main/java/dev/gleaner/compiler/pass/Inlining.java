package dev.gleaner.compiler.pass;

import dev.gleaner.compiler.ir.Assembler;
import dev.gleaner.compiler.ir.Block;
import dev.gleaner.compiler.ir.Graph;
import dev.gleaner.compiler.ir.Kind;
import dev.gleaner.compiler.ir.Node;
import dev.gleaner.compiler.ir.Op;
import dev.gleaner.compiler.ir.SourceMethod;
import dev.gleaner.compiler.parse.Parser;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Inlines constructors and small callees. HotSpot would inline them too, but only here does that
 * remove a safepoint, with its root stores and the barriers that follow it. Larger callees are left
 * to HotSpot, which knows what is hot.
 */
public final class Inlining {
  private static final int MAX_CONSTRUCTOR = 60;
  private static final int MAX_LEAF = 30;
  private static final int MAX_FORWARDER = 8;
  private static final int MAX_DEPTH = 5;

  /** The limits where inlining may keep an object with a finalizer out of the heap. */
  private static final int MAX_FAVOURED = 200;

  private static final int MAX_FAVOURED_DEPTH = 10;

  /** Past this many nodes, a method is better off small than free of calls. */
  private static final int MAX_NODES = 1500;

  private Inlining() {}

  public static void run(Graph graph) {
    run(graph, List.of());
  }

  /** Inlines, and goes further for calls that would otherwise let one of some objects escape. */
  static void run(Graph graph, List<Node> confined) {
    Set<Node> favoured = new HashSet<>(confined);
    BitSet notSmall = new BitSet();
    for (int depth = 0; depth < (favoured.isEmpty() ? MAX_DEPTH : MAX_FAVOURED_DEPTH); depth++) {
      for (Node registration : graph.nodesWith(Op.REGISTER_FINALIZER)) {
        if (registration.input(0).op == Op.NEW) {
          favoured.add(registration.input(0));
        }
      }
      boolean changed = false;
      for (Block block : graph.blocks) {
        boolean cold = block.terminator().op == Op.THROW;
        // Backwards, because inlining moves the rest of the block away.
        for (int i = block.nodes.size() - 1; i >= 0 && graph.nodeCount() < MAX_NODES; i--) {
          Node call = block.nodes.get(i);
          SourceMethod callee = call.op == Op.CALL ? call.callee : null;
          if (callee == null) {
            continue;
          }
          if ((!cold && !notSmall.get(call.id) && isSmall(callee.code()))
              || ((callee.managesLifetimes() || !Collections.disjoint(favoured, call.inputs))
                  && isModest(callee.code()))) {
            inline(graph, block, i, callee);
            changed = true;
          }
          notSmall.set(call.id);
        }
      }
      if (!changed) {
        return;
      }
      graph.clean();
      Folding.run(graph);
    }
  }

  private static boolean isModest(MethodNode body) {
    return body.instructions.size() <= MAX_FAVOURED
        && (body.access & Opcodes.ACC_SYNCHRONIZED) == 0;
  }

  private static boolean isSmall(MethodNode body) {
    if (!body.tryCatchBlocks.isEmpty() || (body.access & Opcodes.ACC_SYNCHRONIZED) != 0) {
      return false;
    }
    int size = 0;
    boolean calls = false;
    boolean returns = false;
    for (AbstractInsnNode instruction : body.instructions) {
      int opcode = instruction.getOpcode();
      size += opcode >= 0 ? 1 : 0;
      calls |= opcode >= Opcodes.INVOKEVIRTUAL && opcode <= Opcodes.INVOKEDYNAMIC;
      returns |= opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN;
      if (instruction instanceof JumpInsnNode jump
          && body.instructions.indexOf(jump.label) < body.instructions.indexOf(jump)) {
        return false;
      }
    }
    return returns
        && size
            <= (body.name.equals("<init>") ? MAX_CONSTRUCTOR : calls ? MAX_FORWARDER : MAX_LEAF);
  }

  private static void inline(Graph graph, Block block, int index, SourceMethod callee) {
    Node call = block.nodes.get(index);
    Block handler = call == block.thrower() ? block.handler : null;
    Block rest = new Block();
    block.moveTail(index + 1, rest);
    block.nodes.removeLast();

    Assembler code = new Assembler(graph, block);
    code.position = call.position;
    if (handler != null) {
      // Each new edge carries what the call's did. Cleaning drops that one, which is now idle.
      int edge = handler.predecessors.indexOf(rest);
      code.catcher =
          thrower -> {
            thrower.setHandler(handler);
            for (Node phi : handler.phis) {
              phi.inputs.add(phi.input(edge));
            }
          };
    }
    Node result = graph.node(Op.PHI, call.kind);
    if (call.kind != Kind.VOID) {
      rest.phis.add(result);
      call.replaceWith(result);
    }
    Parser.parseInto(
        code,
        callee,
        call.inputs,
        value -> {
          graph.jump(code.block, rest);
          result.inputs.add(value);
          // Only the runtime's own factories have a result of known type, and they return no other.
          if (call.exactType != Node.ANY_TYPE) {
            value.exactType = call.exactType;
            value.valueBased = call.valueBased;
            value.nonNull = call.nonNull;
          }
        });
  }
}
