/** Prints how deep a small method can recurse, the best of several tries as it gets compiled. */
public class Depth {
  static int depth;

  static int dive(int n, Object held) {
    depth = Math.max(depth, n);
    return dive(n + 1, held) + held.hashCode();
  }

  public static void main(String[] args) {
    for (int i = 0; i < 20; i++) {
      try {
        dive(0, args);
      } catch (StackOverflowError expected) {
      }
    }
    System.out.println(depth);
  }
}
