import dev.gleaner.guest.Gc;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import support.Check;

/** Gc.onFinalize and deferral, in either mode of --finalizers. */
public class Deferral {
  static final AtomicInteger RUNS = new AtomicInteger();
  static final Object LOCK = new Object();
  static volatile Object held;

  static final class Resource {
    final int[] payload;

    Resource(int value) {
      payload = new int[] {value};
    }
  }

  /** Makes an object that escapes, and so is left to the collector. */
  static void drop(int value, java.util.function.Consumer<Resource> action) {
    held = Gc.onFinalize(new Resource(value), action);
    held = null;
  }

  static void aBacklogSurvivesCollectionsAndWeakReferencesClearFirst() throws InterruptedException {
    RUNS.set(0);
    WeakReference<Object> weak;
    try (var _ = Gc.deferFinalizers()) {
      for (int i = 1; i <= 1000; i++) drop(i, resource -> RUNS.addAndGet(resource.payload[0]));
      weak = new WeakReference<>(Gc.onFinalize(new Object(), object -> held = object));
      for (int i = 0; i < 3; i++) {
        Check.finalizeAll();
        Check.fillNursery();
      }
      Check.onAnotherThread(Check::finalizeAll);
      Thread.sleep(10);
      Check.that(RUNS.get() == 0 && weak.get() == null, "nothing runs, and the weak reference is clear");
    }
    // With no further collection.
    while (RUNS.get() < 500_500 || held == null) Thread.sleep(1);
    Check.that(RUNS.get() == 500_500 && weak.get() == null, "each ran once, on its own object");
  }

  static void aFinalizerThatNeedsALockWaitsForTheOuterRegion() {
    RUNS.set(0);
    Check.fails(ArithmeticException.class, "", () -> {
      try (var _ = Gc.deferFinalizers()) {
        synchronized (LOCK) {
          try (var _ = Gc.deferFinalizers()) {
            drop(0, _ -> {
              Check.that(!Thread.holdsLock(LOCK), "a finalizer's thread holds no lock");
              synchronized (LOCK) {
                RUNS.incrementAndGet();
              }
            });
            Check.finalizeAll();
            throw new ArithmeticException();
          } finally {
            Check.finalizeAll();
            Check.that(RUNS.get() == 0, "the outer region still defers");
          }
        }
      }
    });
    Check.finalizeAll();
    Check.that(RUNS.get() == 1, "it runs once after both");
  }

  static void noFinalizerRunsInsideAMonitor() {
    RUNS.set(0);
    synchronized (LOCK) {
      drop(0, _ -> RUNS.addAndGet(Thread.holdsLock(LOCK) ? 100 : 1));
      System.gc();
    }
    Check.finalizeAll();
    Check.that(RUNS.get() == 1, "it runs without the lock");
  }

  static void newestRunsFirst(boolean promote) {
    List<String> log = new ArrayList<>();
    held = Gc.onFinalize(new Object(), _ -> log.add("free"));
    if (promote) System.gc();
    Gc.onFinalize(held, _ -> log.add("read"));
    Check.fillNursery();
    held = null;
    Check.finalizeAll();
    Check.that(log.equals(List.of("read", "free")), "newest first, not " + log);
  }

  static void unrulyFinalizersRunOnce() {
    RUNS.set(0);
    Resource[] revived = new Resource[40];
    for (int i = 0; i < revived.length; i++) {
      drop(i, resource -> {
        RUNS.incrementAndGet();
        switch (resource.payload[0] % 5) {
          case 0 -> Check.sink = new int[5000];
          case 1 -> Check.finalizeAll();
          case 2 -> revived[resource.payload[0]] = resource;
          case 3 -> Gc.deferFinalizers().close();
          default -> throw new IllegalStateException("dropped");
        }
      });
    }
    Check.finalizeAll();
    Check.that(revived[7].payload[0] == 7, "a revived object is whole");
    java.util.Arrays.fill(revived, null);
    Check.finalizeAll();
    Check.that(RUNS.get() == revived.length, "each ran once");
  }

  /** The backlog alone would fill the heap many times over. */
  static void allocationWaitsForSlowFinalizers() {
    RUNS.set(0);
    for (int i = 0; i < 150; i++) {
      Gc.onFinalize(new byte[400_000], _ -> {
        for (long end = System.nanoTime() + 1_000_000; System.nanoTime() < end; ) Thread.onSpinWait();
        RUNS.incrementAndGet();
      });
    }
    Check.finalizeAll();
    Check.that(RUNS.get() == 150, "all were finalized");
  }

  static void misuseIsAnException() throws InterruptedException {
    Gc.Region region = Gc.deferFinalizers();
    Check.onAnotherThread(() -> Check.fails(IllegalStateException.class, "thread that opened", region::close));
    region.close();
    Check.fails(IllegalStateException.class, "once", region::close);
    Check.fails(NullPointerException.class, "", () -> Gc.onFinalize(null, _ -> {}));
    Check.fails(NullPointerException.class, "", () -> Gc.onFinalize(new Object(), null));

    RUNS.set(0);
    Check.onAnotherThread(() -> Check.sink = Gc.deferFinalizers());
    drop(0, _ -> RUNS.incrementAndGet());
    // A deferral ends with its thread.
    while (RUNS.get() == 0) Check.finalizeAll();
  }

  public static void main(String[] args) throws InterruptedException {
    aBacklogSurvivesCollectionsAndWeakReferencesClearFirst();
    aFinalizerThatNeedsALockWaitsForTheOuterRegion();
    noFinalizerRunsInsideAMonitor();
    newestRunsFirst(false);
    newestRunsFirst(true);
    unrulyFinalizersRunOnce();
    allocationWaitsForSlowFinalizers();
    misuseIsAnException();
    System.out.println("ok");
  }
}
