import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Threads from start to end: states, interrupts, handlers, locals, daemons and shutdown. */
public class Lifecycle {
  static final ThreadLocal<StringBuilder> LOCAL = ThreadLocal.withInitial(StringBuilder::new);
  static final InheritableThreadLocal<String> INHERITED = new InheritableThreadLocal<>();
  static volatile boolean release;

  interface Body {
    void run() throws Exception;
  }

  static Thread start(String name, Body body) {
    Thread thread = new Thread(() -> {
      try {
        body.run();
      } catch (Exception e) {
        System.out.println(name + ": " + e + ", interrupted " + Thread.currentThread().isInterrupted());
      }
    }, name);
    thread.start();
    return thread;
  }

  static void await(Thread thread, Thread.State state) {
    while (thread.getState() != state) Thread.yield();
    System.out.println(thread.getName() + " is " + state);
  }

  static class Slow {
    static final int VALUE;
    static {
      try {
        Thread.sleep(30);
      } catch (InterruptedException e) {
        throw new AssertionError(e);
      }
      System.gc();
      System.out.println("initialized once");
      VALUE = Integer.parseInt("42");
    }
  }

  public static void main(String[] args) throws Exception {
    Thread main = Thread.currentThread();
    System.out.println(main.getName() + " " + main.getState() + " " + main.isDaemon() + " " + main.getThreadGroup().getName());
    Thread idle = new Thread(() -> {});
    System.out.println(idle.getName() + " " + idle.getState() + " " + idle.isAlive());
    idle.start();
    idle.join();
    System.out.println(idle.getState() + " " + idle.isAlive());
    try {
      idle.start();
    } catch (IllegalThreadStateException e) {
      System.out.println("no second start");
    }

    // Each kind of wait lets a collection through, and ends at an interrupt.
    Object lock = new Object();
    List<Object[]> waits = List.of(
        new Object[] {"sleeper", (Body) () -> Thread.sleep(1_000_000), Thread.State.TIMED_WAITING},
        new Object[] {"waiter", (Body) () -> { synchronized (lock) { lock.wait(); } }, Thread.State.WAITING},
        new Object[] {"joiner", (Body) () -> main.join(1_000_000), Thread.State.TIMED_WAITING},
        new Object[] {"parker", (Body) () -> { while (!Thread.interrupted()) LockSupport.park(); }, Thread.State.WAITING});
    for (Object[] wait : waits) {
      Thread thread = start((String) wait[0], (Body) wait[1]);
      await(thread, (Thread.State) wait[2]);
      System.gc();
      thread.interrupt();
      thread.join();
    }
    Thread blocked;
    synchronized (lock) {
      blocked = start("blocked", () -> { synchronized (lock) { System.out.println("entered " + Thread.holdsLock(lock)); } });
      await(blocked, Thread.State.BLOCKED);
      System.gc();
    }
    blocked.join();
    main.interrupt();
    try {
      Thread.sleep(1);
    } catch (InterruptedException e) {
      System.out.println(e + " " + main.isInterrupted());
    }

    Thread failing = new Thread(() -> { throw new IllegalStateException("on purpose"); }, "failing");
    failing.setUncaughtExceptionHandler((t, e) -> System.out.println(t.getName() + " " + e));
    failing.start();
    failing.join();
    start("deep", () -> {
      try {
        recurse();
      } catch (StackOverflowError e) {
        System.out.println("overflow on a second thread");
      }
    }).join();

    INHERITED.set("from main");
    LOCAL.get().append("main's");
    start("local", () -> System.out.println("[" + LOCAL.get() + "] " + INHERITED.get())).join();

    int[] seen = new int[4];
    List<Thread> racers = new ArrayList<>();
    for (int i = 0; i < seen.length; i++) {
      int index = i;
      racers.add(start("racer", () -> seen[index] = Slow.VALUE));
    }
    for (Thread racer : racers) racer.join();
    System.out.println(java.util.Arrays.toString(seen));

    long[] sum = {0};
    for (int i = 0; i < 200; i++) {
      int n = i;
      start("short", () -> sum[0] += new int[n].length).join();
    }
    System.out.println(sum[0]);

    Thread daemon = new Thread(() -> { while (!release) Thread.onSpinWait(); });
    daemon.setDaemon(true);
    daemon.start();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
    start("last", () -> {
      main.join();
      System.out.println("main is " + main.getState());
    });
  }

  static int recurse() {
    return recurse() + 1;
  }
}
