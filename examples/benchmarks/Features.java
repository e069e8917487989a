import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Times the features that collectors find hard, at one size and at ten times that. The time of an
 * operation should be about the same at both. It runs on plain HotSpot too.
 */
public final class Features {
  private interface Feature {
    void use(int count) throws Exception;
  }

  private static final AtomicInteger FINALIZED = new AtomicInteger();
  private static Object sink;

  private static final class Resource {
    @Override
    @SuppressWarnings("removal")
    protected void finalize() {
      FINALIZED.incrementAndGet();
    }
  }

  private static void weakReferences(int count) {
    List<Object> kept = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      Object referent = new int[2];
      kept.add(new WeakReference<>(referent));
      kept.add(i % 2 == 0 ? referent : null);
    }
    System.gc();
    sink = kept.getFirst();
  }

  private static void weakHashMap(int count) {
    Map<Object, Integer> map = new WeakHashMap<>();
    for (int i = 0; i < count; i++) {
      map.put(new Object(), i);
    }
    System.gc();
    sink = map.size();
  }

  private static void finalizers(int count) throws InterruptedException {
    FINALIZED.set(0);
    for (int i = 0; i < count; i++) {
      sink = new Resource();
    }
    sink = null;
    System.gc();
    while (FINALIZED.get() < count - 1) {
      Thread.sleep(1);
    }
  }

  private static void identityHashes(int count) {
    int sum = 0;
    for (int i = 0; i < count; i++) {
      sum += System.identityHashCode(sink = new Object());
    }
    sink = sum;
  }

  private static void exceptions(int count) {
    for (int i = 0; i < count; i++) {
      try {
        sink = Integer.parseInt("x");
      } catch (NumberFormatException e) {
        sink = e;
      }
    }
  }

  /** Copies sixteen new references at a time into an array that has grown old. */
  private static void arrayCopies(int count) {
    Object[] large = new Object[count + 16];
    Object[] small = new Object[16];
    System.gc();
    for (int i = 0; i < count; i++) {
      small[i % 16] = new Object();
      System.arraycopy(small, 0, large, i, 16);
    }
    sink = large[0];
  }

  private static void contendedMonitor(int count) throws InterruptedException {
    int[] counter = {0};
    Runnable task =
        () -> {
          for (int i = 0; i < count / 4; i++) {
            synchronized (counter) {
              counter[0]++;
            }
          }
        };
    for (Thread thread : start(4, task)) {
      thread.join();
    }
  }

  /** Starts threads that are all alive through a collection. */
  private static void threads(int count) throws InterruptedException {
    CountDownLatch collected = new CountDownLatch(1);
    List<Thread> threads =
        start(
            count,
            () -> {
              try {
                collected.await();
              } catch (InterruptedException e) {
                throw new AssertionError(e);
              }
            });
    System.gc();
    collected.countDown();
    for (Thread thread : threads) {
      thread.join();
    }
  }

  private static List<Thread> start(int count, Runnable task) {
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      threads.add(Thread.ofPlatform().start(task));
    }
    return threads;
  }

  private static double bestNanos(Feature feature, int count, int rounds) throws Exception {
    long best = Long.MAX_VALUE;
    for (int round = 0; round < rounds; round++) {
      long start = System.nanoTime();
      feature.use(count);
      best = Math.min(best, System.nanoTime() - start);
    }
    return (double) best / count;
  }

  private static void time(String name, int count, Feature feature) throws Exception {
    double small = bestNanos(feature, count, 8);
    double large = bestNanos(feature, 10 * count, 2);
    System.out.printf(
        "%-18s %,9.0f ns each of %,d; %,9.0f ns each of %,d%n", name, small, count, large, 10 * count);
  }

  public static void main(String[] args) throws Exception {
    time("weak references", 100_000, Features::weakReferences);
    time("WeakHashMap", 100_000, Features::weakHashMap);
    time("finalizers", 100_000, Features::finalizers);
    time("identity hashes", 1_000_000, Features::identityHashes);
    time("exceptions", 5_000, Features::exceptions);
    time("array copies", 500_000, Features::arrayCopies);
    time("contended monitor", 400_000, Features::contendedMonitor);
    time("threads", 200, Features::threads);
  }
}
