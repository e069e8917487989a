import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** try, catch, finally and resources, and the values that handlers see. */
public class Exceptions {
  static class Failure extends RuntimeException {
    final List<String> payload = new ArrayList<>();
    Failure(String message) { super(message); }
  }

  static class Quiet extends Exception {
    Quiet() { super("quiet", null, false, false); }
  }

  record Resource(String name, boolean failOnClose) implements AutoCloseable {
    Resource {
      if (name.isEmpty()) throw new IllegalArgumentException("no name");
      System.out.print("open " + name + "; ");
    }

    public void close() throws IOException {
      churn();
      System.out.print("close " + name + "; ");
      if (failOnClose) throw new IOException("closing " + name);
    }
  }

  static Object garbage;
  int field;

  static void churn() { garbage = new byte[1 << 19]; }

  static void failAt(int step, int at) {
    churn();
    if (step == at) throw new Failure("step " + step);
  }

  /** The handler must see each local as it was at the instruction that threw. */
  static String locals(int at) {
    int n = 0;
    long wide = 0;
    String text = new String("before");
    int[] onlyInHandler = {at, 42};
    try {
      failAt(0, at);
      n = 1;
      text = text + " one";
      failAt(1, at);
      wide = 1L << 40;
      n = 10 / (at - 2);
      text = null;
      n += onlyInHandler[at == 3 ? 2 : 0];
      text = "late" + n;
      failAt(4, at);
      return "done " + text;
    } catch (Failure | ArithmeticException | ArrayIndexOutOfBoundsException e) {
      churn();
      return n + " " + wide + " " + text + " " + onlyInHandler[1] + " " + e;
    }
  }

  static int overridden(int mode) {
    int value = 1;
    for (int i = 0; i < 3; i++) {
      try {
        try {
          if (mode == 0) return value;
          if (mode == 1) continue;
          if (mode == 2) break;
          throw new Failure("mode " + mode);
        } finally {
          value += 10;
          if (mode == 3) return -value;
          if (mode == 4) continue;
          if (mode == 5) throw new IllegalStateException("replaced");
        }
      } catch (IllegalStateException e) {
        value += e.getMessage().length();
      } finally {
        value += 100;
      }
    }
    return value;
  }

  static String heldThroughFinally() {
    try {
      return new StringBuilder("held").reverse().toString();
    } finally {
      for (int i = 0; i < 20; i++) churn();
    }
  }

  static void unwind(int depth) {
    String mine = "frame " + depth;
    try {
      if (depth == 0) throw new Failure("bottom");
      unwind(depth - 1);
    } catch (Failure f) {
      if (depth % 10 == 0) f.payload.add(mine);
      throw f;
    } finally {
      // The exception in flight must survive both a collection and another exception.
      try {
        failAt(0, depth % 2);
      } catch (Failure ignored) {
        churn();
      }
    }
  }

  static void resources(String second, boolean failBody, boolean failClose) {
    try (Resource a = new Resource("a", failClose); Resource missing = null; var _ = new Resource(second, failClose)) {
      if (failBody) throw new Failure("body");
      System.out.println("body");
    } catch (Exception e) {
      System.out.println(e + " suppressing " + List.of(e.getSuppressed()));
    }
  }

  @SuppressWarnings("unchecked")
  static <T extends Throwable> void sneak(Throwable t) throws T { throw (T) t; }

  static String classify(Throwable t) {
    try {
      try {
        Exceptions.<RuntimeException>sneak(t);
        return "none";
      } catch (Failure e) {
        return "failure";
      } catch (NullPointerException e) {
        return "null";
      } catch (RuntimeException e) {
        return "runtime";
      }
    } catch (Exception e) {
      return "checked";
    } catch (Error e) {
      return "error";
    } catch (Throwable e) {
      return "throwable";
    }
  }

  public static void main(String[] args) {
    for (int at = 0; at <= 5; at++) System.out.println(locals(at));
    for (int mode = 0; mode <= 6; mode++) {
      try {
        System.out.println(overridden(mode));
      } catch (Failure e) {
        System.out.println(e);
      }
    }
    System.out.println(heldThroughFinally());
    try {
      unwind(40);
    } catch (Failure f) {
      System.out.println(f.getMessage() + f.payload);
    }
    for (int i = 0; i < 4; i++) resources("b", i % 2 == 1, i >= 2);
    resources("", false, true);
    for (Throwable t : new Throwable[] {new Failure(""), null, new IllegalStateException(), new IOException(), new AssertionError(),
        new OutOfMemoryError(), new StackOverflowError(), new Throwable()}) System.out.println(classify(t));

    Exceptions nothing = null;
    for (Runnable r : List.<Runnable>of(() -> nothing.field++, () -> nothing.field = 1, () -> nothing.toString(), () -> nothing.getClass(),
        () -> ((Runnable) null).run(), () -> { int n = (Integer) null; }, () -> { synchronized (nothing) {} }, () -> { Runnable bound = nothing::notify; },
        () -> nothing.churn())) {
      try {
        r.run();
        System.out.println("static through null is fine");
      } catch (NullPointerException e) {
        System.out.println("NullPointerException in " + e.getStackTrace().length + " frames");
      }
    }

    Quiet quiet = new Quiet();
    quiet.addSuppressed(new Error());
    int caught = 0;
    for (int i = 0; i < 20_000; i++) {
      try {
        if (i % 3 == 0) throw quiet;
      } catch (Quiet e) {
        if (e == quiet) caught++;
      }
    }
    System.out.println(caught + " " + quiet.getStackTrace().length + " " + quiet.getSuppressed().length);
  }
}
