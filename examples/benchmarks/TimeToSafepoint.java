import java.io.IOException;

/**
 * Collects two thousand times while one thread recurses, one loops and one waits for input. Run it
 * with {@code --events}, and take the times to safepoint from there.
 */
public final class TimeToSafepoint {
  private static final int COLLECTIONS = 2_000;
  private static long sum;

  private static int fib(int n) {
    return n < 2 ? n : fib(n - 1) + fib(n - 2);
  }

  private static void loop() {
    while (true) {
      sum = sum * 31 + 1;
    }
  }

  private static void read() {
    try {
      sum += System.in.read();
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  public static void main(String[] args) throws InterruptedException {
    Thread.Builder daemons = Thread.ofPlatform().daemon();
    daemons.start(() -> sum += fib(90));
    daemons.start(TimeToSafepoint::loop);
    daemons.start(TimeToSafepoint::read);
    // Time for HotSpot to compile them.
    Thread.sleep(2_000);
    for (int i = 0; i < COLLECTIONS; i++) {
      System.gc();
      Thread.sleep(1);
    }
  }
}
