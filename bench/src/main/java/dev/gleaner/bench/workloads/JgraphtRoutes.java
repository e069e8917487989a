package dev.gleaner.bench.workloads;

import org.jgrapht.Graph;
import org.jgrapht.GraphPath;
import org.jgrapht.alg.shortestpath.DijkstraShortestPath;
import org.jgrapht.graph.DefaultWeightedEdge;
import org.jgrapht.graph.SimpleWeightedGraph;

/** A route planner: JGraphT finds shortest paths in a grid of roads, some of which are rebuilt. */
public final class JgraphtRoutes extends Workload {
  private static final int REACH = 24;

  private final int side = Math.max(2 * REACH, (int) Math.sqrt(scaled(68_000)));
  private final Graph<Integer, DefaultWeightedEdge> roads =
      new SimpleWeightedGraph<>(DefaultWeightedEdge.class);

  private JgraphtRoutes(Input input) {
    super(input);
    for (int junction = 0; junction < side * side; junction++) {
      roads.addVertex(junction);
      if (junction % side > 0) {
        build(junction - 1, junction);
      }
      if (junction >= side) {
        build(junction - side, junction);
      }
    }
  }

  private void build(int from, int to) {
    roads.setEdgeWeight(roads.addEdge(from, to), random.nextInt(1, 50));
  }

  /** Picks a junction that has {@link #REACH} more to its right and below it. */
  private int junction() {
    return random.nextInt(side - REACH) * side + random.nextInt(side - REACH);
  }

  @Override
  long iterate() {
    long checksum = 0;
    for (int trip = scaled(100); trip > 0; trip--) {
      for (int i = 0; i < 50; i++) {
        int from = junction();
        int to = from + (random.nextBoolean() ? 1 : side);
        roads.removeEdge(from, to);
        build(from, to);
      }
      int from = junction();
      int to = from + random.nextInt(REACH) * side + random.nextInt(REACH);
      GraphPath<Integer, DefaultWeightedEdge> path =
          DijkstraShortestPath.findPathBetween(roads, from, to);
      double length = 0;
      for (DefaultWeightedEdge road : path.getEdgeList()) {
        length += roads.getEdgeWeight(road);
      }
      check(length == path.getWeight(), "a path is as long as its roads");
      checksum = checksum * 31 + (long) length;
    }
    return checksum;
  }

  @Override
  long finish() {
    check(roads.edgeSet().size() == 2 * side * (side - 1), "every road is there");
    long length = 0;
    for (DefaultWeightedEdge road : roads.edgeSet()) {
      length += (long) roads.getEdgeWeight(road);
    }
    return length;
  }

  public static void main(String[] args) throws Exception {
    run(args, JgraphtRoutes::new);
  }
}
