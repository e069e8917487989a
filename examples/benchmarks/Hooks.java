import dev.gleaner.guest.Gc;
import java.util.Arrays;
import java.util.function.IntToLongFunction;

/**
 * Times what the collector's hooks cost a running program: polls, monitors, preserve regions and
 * inlined finalizers. Each figure is the median of eleven rounds after as many to warm up.
 */
public final class Hooks {
  private static final int ROUNDS = 11;
  private static final int TURNS = 20_000_000;
  private static final byte[][] BUFFERS = new byte[16][16];
  private static long released;

  private record Handle(int id) {}

  private static int fib(int n) {
    return n < 2 ? n : fib(n - 1) + fib(n - 2);
  }

  private static long bare(int turns) {
    long sum = 0;
    for (int i = 0; i < turns; i++) {
      byte[] buffer = BUFFERS[i & 15];
      sum += buffer[0];
    }
    return sum;
  }

  private static long preserved(int turns) {
    long sum = 0;
    for (int i = 0; i < turns; i++) {
      byte[] buffer = BUFFERS[i & 15];
      try (var _ = Gc.preserve(buffer)) {
        sum += buffer[0];
      }
    }
    return sum;
  }

  private static long locked(int turns) {
    long sum = 0;
    for (int i = 0; i < turns; i++) {
      byte[] buffer = BUFFERS[i & 15];
      synchronized (buffer) {
        sum += buffer[0];
      }
    }
    return sum;
  }

  private static long finalized(int turns) {
    long sum = 0;
    for (int i = 0; i < turns; i++) {
      sum += Gc.onFinalize(new Handle(i), handle -> released += handle.id()).id();
    }
    return sum;
  }

  private static double medianNanos(IntToLongFunction body, int argument) {
    long[] nanos = new long[ROUNDS];
    for (int round = -ROUNDS; round < ROUNDS; round++) {
      long start = System.nanoTime();
      released += body.applyAsLong(argument);
      nanos[Math.max(0, round)] = System.nanoTime() - start;
    }
    Arrays.sort(nanos);
    return nanos[ROUNDS / 2];
  }

  private static void perTurn(String name, IntToLongFunction loop) {
    System.out.printf("%-20s %6.2f ns a turn%n", name, medianNanos(loop, TURNS) / TURNS);
  }

  public static void main(String[] args) {
    System.out.printf("%-20s %6.1f ms%n", "fib(40)", medianNanos(Hooks::fib, 40) / 1e6);
    perTurn("empty loop", Hooks::bare);
    perTurn("synchronized", Hooks::locked);
    perTurn("preserve region", Hooks::preserved);
    try {
      perTurn("inlined finalizer", Hooks::finalized);
    } catch (UnsupportedOperationException e) {
      System.out.println(e.getMessage());
    }
  }
}
