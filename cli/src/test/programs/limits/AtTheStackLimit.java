// stress: 1m
import java.util.function.Supplier;

/** A method's first call, a class's initialization and a collection, each with no stack to spare. */
public class AtTheStackLimit {
  interface Shape { int corners(); }
  static class Triangle implements Shape { public int corners() { return 3; } }
  static class Lazy { static int[] table = {1, 2, 3}; static int total = sum(table, 2); }
  static class Hungry { static int value = dive(); static int dive() { return dive() + 1; } }
  static class Healthy { static String value = "healthy".toUpperCase(); }

  static Object garbage;

  static int sum(int[] a, int i) { return i < 0 ? 0 : a[i] + sum(a, i - 1); }

  static int neverCalled(int n) { return n == 0 ? "a first literal".length() : neverCalledEither(n - 1); }

  static int neverCalledEither(int n) { return neverCalled(n) + new Triangle().corners(); }

  static int collect() {
    int[] kept = {7};
    for (int i = 0; i < 40; i++) garbage = new byte[1 << 20];
    return kept[0];
  }

  static int act(int action) {
    return switch (action) {
      case 0 -> neverCalled(5);
      case 1 -> ((Shape) new Triangle()).corners();
      case 2 -> collect();
      default -> Lazy.total;
    };
  }

  /** Overflows, then tries the action in each frame on the way back until one has room for it. */
  static int atLimit(int action) {
    try {
      return atLimit(action);
    } catch (StackOverflowError e) {
      return act(action);
    }
  }

  public static void main(String[] args) {
    for (int action = 0; action < 3; action++) System.out.println(atLimit(action) + " " + act(action));

    // An initializer that the overflow interrupts fails for good. Either way the class has one state.
    int atLimit, later;
    try {
      atLimit = atLimit(3);
    } catch (NoClassDefFoundError e) {
      atLimit = -1;
    }
    try {
      later = act(3);
    } catch (NoClassDefFoundError e) {
      later = -1;
    }
    System.out.println("consistent: " + (atLimit == later && (later == 6 || later == -1)));

    for (int i = 0; i < 2; i++) {
      try {
        System.out.println(Hungry.value);
      } catch (StackOverflowError | NoClassDefFoundError e) {
        System.out.println(e);
      }
    }
    Supplier<String> afterwards = () -> Healthy.value + collect();
    System.out.println(afterwards.get());
  }
}
