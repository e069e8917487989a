/** Without polls, one thread keeps a pause waiting for as long as it counts. */
public class Laggard {
  static volatile boolean counting;

  static void count(long nanos) {
    for (long end = System.nanoTime() + nanos; System.nanoTime() < end; ) counting = true;
  }

  public static void main(String[] args) throws InterruptedException {
    System.gc();
    Thread thread = new Thread(() -> count(1_500_000_000L), "slow\u001bcoach");
    thread.start();
    while (!counting) Thread.onSpinWait();
    System.gc();
    thread.join();
  }
}
