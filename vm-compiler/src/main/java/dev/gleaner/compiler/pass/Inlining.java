package dev.gleaner.compiler.pass;

import dev.gleaner.compiler.ir.Assembler;
import dev.gleaner.compiler.ir.Block;
import dev.gleaner.compiler.ir.Graph;
import dev.gleaner.compiler.ir.Kind;
import dev.gleaner.compiler.ir.Node;
import dev.gleaner.compiler.ir.Op;
import dev.gleaner.compiler.ir.SourceMethod;
import dev.gleaner.compiler.parse.Parser;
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

  /** Past this many nodes, a method is better off small than free of calls. */
  private static final int MAX_NODES = 1500;

  private Inlining() {}

  public static void run(Graph graph) {
    for (int depth = 0; depth < MAX_DEPTH; depth++) {
      boolean changed = false;
      for (Block block : graph.blocks) {
        if (block.terminator().op == Op.THROW) {
          continue;
        }
        // Backwards, because inlining moves the rest of the block away.
        for (int i = block.nodes.size() - 1; i >= 0 && graph.nodeCount() < MAX_NODES; i--) {
          SourceMethod callee = block.nodes.get(i).callee;
          block.nodes.get(i).callee = null;
          if (callee != null && isSmall(callee.code())) {
            inline(graph, block, i, callee);
            changed = true;
          }
        }
      }
      if (!changed) {
        return;
      }
      graph.clean();
    }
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
        });
  }
}
