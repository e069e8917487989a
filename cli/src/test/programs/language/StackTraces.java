import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** Stack traces name the same frames and lines, with no frame of a lambda's class or of the VM. */
public class StackTraces {
  interface Greeter {
    default void greet() { throw new UnsupportedOperationException("default method"); }
  }

  static class Base {
    Base(int n) {
      if (n < 0) throw new Custom("constructor");
    }
  }

  static class Derived extends Base implements Comparable<Derived> {
    int field = 1 / zero;
    Derived(int n) { super(n); }
    public int compareTo(Derived other) { throw new Custom("behind a bridge"); }
  }

  static class Custom extends IllegalStateException {
    Custom(String message) { this(message, null); }
    Custom(String message, Throwable cause) { super(message, cause); }
  }

  static class Broken {
    static int value = fail();
  }

  static int zero;
  static Object garbage;

  static int fail() { throw new Custom("static"); }

  static int tiny(int[] a) { return a[1]; }

  static int small(int[] a) { return tiny(a) + 1; }

  static void recurse(int depth) {
    if (depth == 0) throw new Custom("deep");
    recurse(depth - 1);
  }

  static void show(Runnable action) {
    try {
      action.run();
    } catch (Throwable t) {
      garbage = new byte[1 << 21];
      t.printStackTrace(System.out);
    }
  }

  static void wrap() {
    try (AutoCloseable resource = () -> { throw new Custom("close"); }) {
      recurse(2);
    } catch (Exception e) {
      throw new Custom("wrapper", e);
    }
  }

  static Throwable refill(Throwable t) { return t.fillInStackTrace(); }

  public static void main(String[] args) {
    show(StackTraces::fail);
    show(() -> small(new int[1]));
    show(() -> new Derived(-1));
    show(() -> new Derived(1));
    show(new Greeter() {}::greet);
    show(StackTraces::wrap);
    show(() -> garbage = Broken.value);
    show(new Runnable() {
      public void run() {
        Function<Integer, Supplier<Object>> curried = n ->
            () ->
                new int[n];
        curried
            .apply(-1)
            .get();
      }
    });
    zero = 1;
    show(() -> ((Comparable<Derived>) new Derived(1)).compareTo(null));
    show(() -> garbage = "text " + new Object() { public String toString() { throw new Custom("toString"); } });
    show(() -> Integer.parseInt("twelve"));
    show(() -> new ArrayList<>(List.of(1)).forEach(n -> fail()));
    show(() -> System.arraycopy(new int[1], 0, new int[1], 0, 2));

    for (StackTraceElement e : refill(new Error()).getStackTrace())
      System.out.println(e.getClassName() + " " + e.getMethodName() + " " + e.getFileName() + " " + e.getLineNumber() + " " + e.isNativeMethod());
    for (int depth : new int[] {100, 1021, 3000}) {
      try {
        recurse(depth);
      } catch (Custom e) {
        System.out.println(depth + " calls leave " + e.getStackTrace().length + " frames");
      }
    }
    Custom first = new Custom("first");
    Exception second = new Exception("second");
    second.initCause(first);
    first.addSuppressed(second);
    first.setStackTrace(new StackTraceElement[] {new StackTraceElement("Made", "up", null, -1)});
    first.printStackTrace(System.out);

    // The trace is the same once the host has compiled and inlined the frames.
    int[] pair = {1, 2};
    long sum = 0;
    for (int i = 0; i < 200_000; i++) sum += small(pair);
    System.out.println(sum);
    show(() -> small(new int[0]));
  }
}
