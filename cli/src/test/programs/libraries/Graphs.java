// options: -Xmx8m
// stress: 1m
import java.util.*;
import org.jgrapht.*;
import org.jgrapht.alg.color.SaturationDegreeColoring;
import org.jgrapht.alg.connectivity.*;
import org.jgrapht.alg.flow.PushRelabelMFImpl;
import org.jgrapht.alg.scoring.*;
import org.jgrapht.alg.shortestpath.*;
import org.jgrapht.alg.spanning.KruskalMinimumSpanningTree;
import org.jgrapht.generate.GnmRandomGraphGenerator;
import org.jgrapht.graph.*;
import org.jgrapht.util.SupplierUtil;
import support.Jobs;

/** JGraphT generates weighted graphs, and finds their paths, components, flows and ranks. */
public class Graphs {
  static Object job(Random random) {
    Graph<Integer, DefaultWeightedEdge> graph = new SimpleDirectedWeightedGraph<>(DefaultWeightedEdge.class);
    ((AbstractBaseGraph<Integer, DefaultWeightedEdge>) graph).setVertexSupplier(SupplierUtil.createIntegerSupplier());
    new GnmRandomGraphGenerator<Integer, DefaultWeightedEdge>(400, 1600, random, false, false).generateGraph(graph);
    for (DefaultWeightedEdge edge : graph.edgeSet()) graph.setEdgeWeight(edge, 1 + random.nextInt(50));
    Graph<Integer, DefaultWeightedEdge> undirected = new AsUndirectedGraph<>(graph);

    double distances = 0;
    for (int source = 0; source < 8; source++) distances += new DijkstraShortestPath<>(undirected).getPathWeight(source, 399 - source);
    return String.format("%s %s %d %d %s %s %.8f %d",
        distances,
        new BellmanFordShortestPath<>(graph).getPathWeight(0, 1),
        new KosarajuStrongConnectivityInspector<>(graph).stronglyConnectedSets().size(),
        new BiconnectivityInspector<>(graph).getCutpoints().size(),
        new KruskalMinimumSpanningTree<>(undirected).getSpanningTree().getWeight(),
        new PushRelabelMFImpl<>(graph).getMaximumFlowValue(0, 1),
        new PageRank<>(graph).getVertexScore(7),
        new SaturationDegreeColoring<>(undirected).getColoring().getNumberColors());
  }

  public static void main(String[] args) throws Exception {
    Jobs.run(args, 7, Graphs::job);
  }
}
