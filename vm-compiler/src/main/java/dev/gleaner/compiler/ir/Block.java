package dev.gleaner.compiler.ir;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A basic block. If it has a handler, exactly one of its nodes can throw: the terminator, or the
 * node before a {@code GOTO}. The targets of an {@code IF} or a {@code SWITCH} have no other
 * predecessor, so moves for phis always have a place.
 */
public final class Block {
  public final List<Node> phis = new ArrayList<>();

  /** The nodes in order, with the terminator last. */
  public final List<Node> nodes = new ArrayList<>();

  /** The blocks that lead here, also by throwing, in the order of the phis' inputs. */
  public final List<Block> predecessors = new ArrayList<>();

  public final List<Block> successors = new ArrayList<>();
  public @Nullable Block handler;

  /** The place in reverse postorder, as of the last {@link Graph#clean}. */
  public int index = -1;

  public Node terminator() {
    return nodes.getLast();
  }

  /** Returns the node that the handler covers, or null. */
  public @Nullable Node thrower() {
    if (handler == null) {
      return null;
    }
    Node last =
        terminator().op == Op.GOTO && nodes.size() > 1 ? nodes.get(nodes.size() - 2) : terminator();
    return last.canThrow() ? last : null;
  }

  public boolean canThrow() {
    for (Node node : nodes) {
      if (node.canThrow()) {
        return true;
      }
    }
    return false;
  }

  /** Returns the successors and the handler. */
  public List<Block> exits() {
    if (handler == null) {
      return successors;
    }
    List<Block> exits = new ArrayList<>(successors);
    exits.add(handler);
    return exits;
  }

  /** Tells whether an edge leads back here. Every cycle has such a block. */
  public boolean isLoopHeader() {
    for (Block predecessor : predecessors) {
      if (predecessor.index >= index) {
        return true;
      }
    }
    return false;
  }

  public void addSuccessor(Block successor) {
    successors.add(successor);
    successor.predecessors.add(this);
  }

  public void setHandler(Block target) {
    handler = target;
    target.predecessors.add(this);
  }

  /** Puts an empty block on the edge to a successor, and returns it. */
  public Block splitEdge(Graph graph, Block successor) {
    Block middle = new Block();
    successors.set(successors.indexOf(successor), middle);
    middle.predecessors.add(this);
    middle.nodes.add(graph.node(Op.GOTO, Kind.VOID));
    middle.successors.add(successor);
    successor.predecessors.set(successor.predecessors.indexOf(this), middle);
    return middle;
  }

  /** Forgets an incoming edge, with its phi inputs. */
  public void removePredecessor(int position) {
    predecessors.remove(position);
    for (Node phi : phis) {
      phi.inputs.remove(position);
    }
  }

  /** Moves the nodes from {@code start} on, and all outgoing edges, to the end of another block. */
  public void moveTail(int start, Block target) {
    List<Node> tail = nodes.subList(start, nodes.size());
    target.nodes.addAll(tail);
    tail.clear();
    for (Block exit : exits()) {
      exit.predecessors.set(exit.predecessors.indexOf(this), target);
    }
    target.successors.addAll(successors);
    target.handler = handler;
    successors.clear();
    handler = null;
  }

  @Override
  public String toString() {
    return "b" + index;
  }
}
