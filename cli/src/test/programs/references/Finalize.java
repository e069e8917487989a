// stress: 32k
import java.lang.ref.PhantomReference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;

/** Finalizers that allocate, collect, throw and revive, and their order among references. */
@SuppressWarnings({"deprecation", "removal"})
public class Finalize {
  static final int COUNT = 120;
  static final AtomicIntegerArray RUNS = new AtomicIntegerArray(COUNT);
  static final AtomicInteger DONE = new AtomicInteger();
  static final Unruly[] REVIVED = new Unruly[COUNT];
  static volatile Object held;

  static class Unruly implements Cloneable {
    int id;
    int[] payload = {7, 8, 9};

    Unruly copy(int id) throws CloneNotSupportedException {
      Unruly copy = (Unruly) clone();
      copy.id = id;
      return copy;
    }

    @Override
    protected void finalize() {
      try {
        switch (id % 4) {
          case 0 -> { for (int i = 0; i < 100; i++) payload = payload.clone(); }
          case 1 -> System.gc();
          case 2 -> REVIVED[id] = this;
          default -> throw new IllegalStateException("dropped");
        }
      } finally {
        RUNS.addAndGet(id, payload[2] == 9 ? 1 : 100);
        DONE.incrementAndGet();
      }
    }
  }

  static class Heir extends Unruly {}

  static void await(int count) throws InterruptedException {
    while (DONE.get() < count) {
      System.gc();
      Thread.sleep(1);
    }
  }

  static void make() throws CloneNotSupportedException {
    for (int i = 0; i < COUNT; i += 2) {
      Unruly original = i % 3 == 0 ? new Heir() : new Unruly();
      original.id = i;
      original.copy(i + 1);
    }
  }

  static class Phoenix {
    @Override
    protected void finalize() {
      held = this;
      System.out.println("holds its own lock: " + Thread.holdsLock(this));
      DONE.incrementAndGet();
    }
  }

  static class Stillborn {
    Stillborn() {
      throw new IllegalArgumentException();
    }

    @Override
    protected void finalize() {
      DONE.incrementAndGet();
    }
  }

  public static void main(String[] args) throws Exception {
    make();
    await(COUNT);
    int intact = 0;
    for (int i = 0; i < COUNT; i++) {
      intact += REVIVED[i] != null && REVIVED[i].id == i && REVIVED[i].payload[0] == 7 ? 1 : 0;
      REVIVED[i] = null;
    }
    System.gc();
    System.runFinalization();
    System.out.println(intact + " " + RUNS);

    ReferenceQueue<Object> queue = new ReferenceQueue<>();
    held = new Phoenix();
    WeakReference<Object> weak = new WeakReference<>(held);
    PhantomReference<Object> phantom = new PhantomReference<>(held, queue);
    held = null;
    await(COUNT + 1);
    System.out.println("weak " + weak.get() + ", phantom waits " + phantom.refersTo(held));
    held = null;
    while (queue.remove(1) != phantom) System.gc();

    try {
      new Stillborn();
    } catch (IllegalArgumentException e) {
      System.out.println("constructor threw");
    }
    await(COUNT + 2);
    System.out.println(DONE);
  }
}
