import java.io.IOException;

/**
 * One thread recurses, one spins on a flag, one loops for ever and one waits for input, none of
 * them allocating, while the main thread collects.
 */
public class Spinners {
  static volatile boolean done;
  static volatile long rounds;
  static volatile long spins;
  static long endless;

  static int fib(int n) {
    return n < 2 ? n : fib(n - 1) + fib(n - 2);
  }

  static boolean isDone() {
    return done;
  }

  static void spin() {
    while (!isDone()) spins++;
  }

  static void loopForEver() {
    while (true) endless += endless * 31 + 1;
  }

  static Thread start(String name, Runnable body) {
    Thread thread = new Thread(body, name);
    thread.setDaemon(true);
    thread.start();
    return thread;
  }

  public static void main(String[] args) throws InterruptedException {
    start("recursing", () -> {
      for (int i = 0; i < 20; i++) rounds += fib(22) > 0 ? 1 : 0;
      fib(90);
    });
    Thread spinning = start("spinning", Spinners::spin);
    start("looping", Spinners::loopForEver);
    Thread reading = start("reading", () -> {
      try {
        System.in.read();
      } catch (IOException e) {
        throw new AssertionError(e);
      }
    });
    while (rounds < 20 || spins < 5_000_000) Thread.sleep(10);
    for (int i = 0; i < 20; i++) {
      System.gc();
      Thread.sleep(10);
    }
    done = true;
    spinning.join();
    System.out.println("collected, and still reading: " + reading.isAlive());
  }
}
