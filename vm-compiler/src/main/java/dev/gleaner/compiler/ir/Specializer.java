package dev.gleaner.compiler.ir;

/** The runtime's way to simplify a virtual call or a type check whose subject has a known type. */
public interface Specializer {
  /** Changes or replaces a node whose first input is not null, and has exactly this type. */
  void specialize(Graph graph, Node node, int type);
}
