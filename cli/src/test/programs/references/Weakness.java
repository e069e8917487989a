// stress: 256k
import java.lang.ref.Cleaner;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** The classes of java.lang.ref, and what is built on them. */
public class Weakness {
  static Object held;
  static Object sink;

  static void churn() {
    for (int i = 0; i < 2_000; i++) sink = new long[30];
  }

  static void weakAndPhantom() throws InterruptedException {
    ReferenceQueue<Object> queue = new ReferenceQueue<>();
    held = new StringBuilder("held");
    WeakReference<Object> weak = new WeakReference<>(held, queue);
    PhantomReference<Object> phantom = new PhantomReference<>(held, queue);
    churn();
    System.gc();
    System.out.println(weak.get() + " " + weak.refersTo(held) + " " + phantom.get() + " " + phantom.refersTo(held) + " " + queue.poll());
    held = null;
    System.gc();
    System.out.println(weak.get() + " " + phantom.refersTo(null));
    Reference<?> first = queue.remove();
    Reference<?> second = queue.remove();
    System.out.println((first == weak ? second == phantom : first == phantom && second == weak) + " " + queue.poll() + " " + weak.enqueue());

    held = new Object();
    WeakReference<Object> cleared = new WeakReference<>(held, queue);
    WeakReference<Object> enqueued = new WeakReference<>(held, queue);
    cleared.clear();
    System.out.println(enqueued.enqueue() + " " + enqueued.get() + " " + (queue.poll() == enqueued));
    // Neither a cleared reference nor an unreachable one is ever enqueued.
    new WeakReference<>(held, queue);
    held = null;
    System.gc();
    System.out.println(queue.remove(30) + " " + cleared.get() + " " + new WeakReference<>(null, queue).get());
  }

  static void soft() {
    SoftReference<byte[]> kept = new SoftReference<>(new byte[1000]);
    System.gc();
    System.out.println(kept.get().length);
    List<SoftReference<byte[]>> cache = new ArrayList<>();
    for (int i = 0; i < 200; i++) cache.add(new SoftReference<>(new byte[300_000]));
    System.out.println("four heaps of soft data fit: " + cache.stream().anyMatch(entry -> entry.refersTo(null)));
  }

  static void weakMap() throws InterruptedException {
    Map<Object, Integer> map = new WeakHashMap<>();
    List<Object> keys = new ArrayList<>();
    for (int i = 0; i < 3_000; i++) {
      held = new Object();
      map.put(held, i);
      if (i % 3 == 0) keys.add(held);
    }
    held = null;
    while (map.size() > keys.size()) {
      System.gc();
      Thread.sleep(1);
    }
    System.out.println(map.size() + " " + keys.stream().mapToInt(map::get).sum());
  }

  /** Cleaning by hand an object that has grown old runs the action then, and never again. */
  static void explicitCleaningRunsOnce() throws InterruptedException {
    Cleaner cleaner = Cleaner.create();
    AtomicInteger byHand = new AtomicInteger();
    AtomicInteger byCollector = new AtomicInteger();
    held = new Object();
    Cleaner.Cleanable cleanable = cleaner.register(held, byHand::incrementAndGet);
    for (int i = 0; i < 100; i++) cleaner.register(held, byCollector::incrementAndGet);
    for (int i = 0; i < 3; i++) System.gc();
    cleanable.clean();
    System.out.println(byHand + " " + byCollector);
    held = null;
    while (byCollector.get() < 100) {
      System.gc();
      Thread.sleep(1);
    }
    cleanable.clean();
    System.out.println(byHand + " " + byCollector);
  }

  static void fence() {
    Object object = new Object();
    WeakReference<Object> weak = new WeakReference<>(object);
    System.gc();
    System.out.println(weak.refersTo(null));
    Reference.reachabilityFence(object);
  }

  public static void main(String[] args) throws InterruptedException {
    weakAndPhantom();
    soft();
    weakMap();
    explicitCleaningRunsOnce();
    fence();
  }
}
