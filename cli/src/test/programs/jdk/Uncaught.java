// stderr: compared

/** An uncaught exception prints its trace, causes and suppressed ones, and the status is 1. */
public class Uncaught {
  static void inner() { throw new IllegalArgumentException("the cause"); }

  static void outer() throws Exception {
    try (AutoCloseable resource = () -> { throw new IllegalStateException("while closing"); }) {
      inner();
    } catch (IllegalArgumentException e) {
      throw new Exception("the wrapper", e);
    } finally {
      System.out.println("finally runs first");
    }
  }

  public static void main(String[] args) throws Exception { outer(); }
}
