package dev.gleaner.compiler.pass;

import dev.gleaner.compiler.ir.Block;
import dev.gleaner.compiler.ir.Graph;
import dev.gleaner.compiler.ir.Kind;
import dev.gleaner.compiler.ir.Node;
import dev.gleaner.compiler.ir.Op;
import dev.gleaner.compiler.ir.Position;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Bounds the time to the next poll: one at the entry of each function that loops or calls, so that
 * recursion cannot hold up a pause, and one in each loop.
 */
public final class SafepointInsertion {
  private SafepointInsertion() {}

  /**
   * Inserts the polls.
   *
   * @param entry where a stack overflow on entering the method is said to happen
   * @param polls false to insert only the stack checks, without which recursion would be unsafe
   */
  public static void run(Graph graph, Position entry, boolean polls) {
    boolean loops = false;
    boolean calls = false;
    List<CountedLoop> counted = new ArrayList<>();
    for (Block block : graph.blocks) {
      for (Node node : block.nodes) {
        calls |= node.isFullSafepoint();
      }
      if (polls && block.isLoopHeader()) {
        loops = true;
        CountedLoop loop = CountedLoop.at(graph, block);
        if (loop != null) {
          counted.add(loop);
        } else {
          int first = block.nodes.getFirst().op == Op.CATCH ? 1 : 0;
          block.nodes.add(first, poll(graph, Op.LOOP_POLL, block.terminator().position));
        }
      }
    }
    for (CountedLoop loop : counted) {
      loop.cutIntoStrips(poll(graph, Op.LOOP_POLL, loop.position()));
    }
    if (loops || calls) {
      // The entry block may be covered by a handler, which must not see this overflow.
      Block rest = new Block();
      graph.entry.moveTail(graph.parameters.size(), rest);
      graph.entry.nodes.add(poll(graph, polls ? Op.ENTRY_POLL : Op.STACK_CHECK, entry));
      graph.jump(graph.entry, rest);
      graph.clean();
    }
  }

  private static Node poll(Graph graph, Op op, @Nullable Position position) {
    Node poll = graph.node(op, Kind.VOID);
    poll.position = position;
    return poll;
  }
}
