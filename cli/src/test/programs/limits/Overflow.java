// options: -Xmx48m
// stress: 1m
import java.util.*;
import java.util.function.IntUnaryOperator;

/** Endless recursion of every shape is a StackOverflowError, after which the program goes on. */
public class Overflow {
  record Link(Link next, int[] payload) {}
  interface Step { int go(int n); }

  static int entered, left;
  static IntUnaryOperator lambda;
  static final Object LOCK = new Object();

  static void bare() { bare(); }

  static int ping(int n) { return pong(n + 1) + 1; }

  static int pong(int n) { return ping(n + 1) + 1; }

  static long wide(long a, long b, long c, long d, double e, double f, double g, double h) {
    long i = a * b, j = b ^ c, k = c + d, l = d - a, m = i * j, n = j * k, o = k * l, p = l * i;
    double q = e * f, r = f * g, s = g * h, t = h * e;
    return wide(i, j, k, l, q, r, s, t) + a + b + c + d + i + j + k + l + m + n + o + p + (long) (e + f + g + h + q + r + s + t);
  }

  static int rooted(Link a, Link b, Link c) {
    Link d = new Link(a, null);
    return rooted(d, a, b) + (a == b ? 1 : 0) + (c == d ? 1 : 0);
  }

  static void counted() {
    entered++;
    try {
      synchronized (LOCK) { counted(); }
    } finally {
      left++;
    }
  }

  static class Endless { final Endless inner = new Endless(); }

  static void overflow(String name, Runnable recursion) {
    try {
      recursion.run();
    } catch (StackOverflowError e) {
      System.out.println(name + ": " + e + ", " + e.getStackTrace().length + " frames");
    }
  }

  static long sum(int n) { return n == 0 ? 0 : n + sum(n - 1); }

  public static void main(String[] args) {
    List<String> survivor = new ArrayList<>(List.of("intact"));
    for (int i = 0; i < 3; i++) overflow("no roots", Overflow::bare);
    overflow("mutual", () -> ping(0));
    overflow("wide frames", () -> wide(1, 2, 3, 4, 5, 6, 7, 8));
    overflow("roots", () -> rooted(null, null, null));
    overflow("constructor", Endless::new);
    overflow("interface", () -> new Step() { public int go(int n) { return ((Step) this).go(n + 1) + 1; } }.go(0));
    lambda = n -> lambda.applyAsInt(n + 1) + 1;
    overflow("lambda", () -> lambda.applyAsInt(0));
    List<Object> cycle = new ArrayList<>();
    cycle.add(List.of(cycle));
    overflow("through the JDK", cycle::hashCode);
    overflow("finally and monitors", Overflow::counted);
    System.out.println("every finally ran: " + (entered == left));
    try {
      LOCK.notify();
    } catch (IllegalMonitorStateException e) {
      System.out.println("the lock is free");
    }
    System.out.println(sum(8000) + " " + survivor);
  }
}
