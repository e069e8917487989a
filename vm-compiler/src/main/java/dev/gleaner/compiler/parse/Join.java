package dev.gleaner.compiler.parse;

import dev.gleaner.compiler.ir.Block;
import dev.gleaner.compiler.ir.Graph;
import dev.gleaner.compiler.ir.Node;
import dev.gleaner.compiler.ir.Op;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.TryCatchBlockNode;

/**
 * A block that control reaches by jumping or throwing. Where several edges may arrive, every slot
 * gets a phi up front, and {@link Graph#clean} drops those that turn out redundant or dead.
 */
final class Join {
  final Block block = new Block();

  /** The index of its first instruction; unused in a landing pad. */
  final int start;

  /** For a landing pad, the handlers to try in order. */
  final @Nullable List<TryCatchBlockNode> handlers;

  /** An upper bound on the edges that arrive. */
  int edges;

  private @Nullable FrameState state;

  Join(int start, @Nullable List<TryCatchBlockNode> handlers) {
    this.start = start;
    this.handlers = handlers;
  }

  FrameState entryState() {
    return Objects.requireNonNull(state).copy();
  }

  /** Takes the state of the edge just added to the block, and tells whether it is the first. */
  boolean merge(Graph graph, FrameState incoming) {
    boolean first = state == null;
    if (state == null) {
      state = incoming.copy();
    }
    for (int i = 0; edges > 1 && i < state.size(); i++) {
      Node own = state.slots[i];
      if (own == null || own.op == Op.UNINITIALIZED) {
        continue;
      }
      if (first) {
        own = graph.node(Op.PHI, own.kind);
        block.phis.add(own);
        state.slots[i] = own;
      }
      // In valid bytecode, a slot whose kinds disagree is never read again.
      Node value = incoming.slots[i];
      boolean agrees = value != null && value.kind == own.kind && value.op != Op.UNINITIALIZED;
      own.inputs.add(agrees ? Objects.requireNonNull(value) : graph.zero(own.kind));
    }
    return first;
  }
}
