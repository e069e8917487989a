// options: -ea

/** Under -ea the program's assertions run, and the JDK's still do not. */
public class Assertions {
  interface Checked { static void check(int n) { assert n > 0 : n; } }

  static void attempt(Runnable action) {
    try {
      action.run();
      System.out.println("held");
    } catch (AssertionError e) {
      System.out.println(e + " " + e.getCause() + " at " + e.getStackTrace()[0]);
    }
  }

  public static void main(String[] args) {
    boolean enabled = false;
    assert enabled = true;
    System.out.println(enabled + " " + Assertions.class.desiredAssertionStatus() + " " + java.util.HashMap.class.desiredAssertionStatus());
    attempt(() -> { assert args.length == 0; });
    attempt(() -> { assert args.length == 1; });
    attempt(() -> { assert args.length == 1 : "expected " + 1; });
    attempt(() -> { assert args.length == 1 : 2.5; });
    attempt(() -> { assert args.length == 1 : new IllegalStateException("cause"); });
    attempt(() -> Checked.check(-3));
  }
}
