/**
 * Builds and drops many binary trees while one large tree stays alive: the classic collector
 * workload. The optional argument is the depth of the long-lived tree.
 */
public final class BinaryTrees {
  private static final int DEFAULT_DEPTH = 18;
  private static final int MIN_DEPTH = 4;

  private record Node(Node left, Node right) {
    int size() {
      return left == null ? 1 : 1 + left.size() + right.size();
    }
  }

  private static Node tree(int depth) {
    return depth == 0 ? new Node(null, null) : new Node(tree(depth - 1), tree(depth - 1));
  }

  public static void main(String[] args) {
    int maxDepth = args.length > 0 ? Integer.parseInt(args[0]) : DEFAULT_DEPTH;
    maxDepth = Math.max(maxDepth, MIN_DEPTH + 2);

    int stretchDepth = maxDepth + 1;
    int stretchNodes = tree(stretchDepth).size();
    System.out.println("stretch tree of depth " + stretchDepth + ": " + stretchNodes + " nodes");

    Node longLived = tree(maxDepth);

    // Every depth allocates about the same number of nodes, in trees of different lifetimes.
    for (int depth = MIN_DEPTH; depth <= maxDepth; depth += 2) {
      int trees = 1 << (maxDepth - depth + MIN_DEPTH);
      long nodes = 0;
      for (int i = 0; i < trees; i++) {
        nodes += tree(depth).size();
      }
      System.out.println(trees + " trees of depth " + depth + ": " + nodes + " nodes");
    }

    System.out.println("long-lived tree of depth " + maxDepth + ": " + longLived.size() + " nodes");
  }
}
