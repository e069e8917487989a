// stderr: compared

/** System.exit ends the program from any depth with its status, and no handler sees it. */
public class Exit {
  static void descend(int depth) {
    try {
      synchronized (Exit.class) {
        if (depth == 0) System.exit(42);
        descend(depth - 1);
      }
    } catch (Throwable t) {
      System.out.println("caught " + t);
    } finally {
      System.out.println("finally");
    }
  }

  public static void main(String[] args) {
    System.err.println("to standard error");
    System.out.print("no line end");
    descend(20);
  }
}
