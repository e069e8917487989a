import java.util.*;

/** Monitors on one thread: nested, recursive, left by every exit, and held while objects move. */
public class Monitors {
  static Object garbage;
  int depth;

  static void churn() { for (int i = 0; i < 6; i++) garbage = new byte[1 << 20]; }

  static boolean held(Object lock) {
    try {
      lock.notifyAll();
      return true;
    } catch (IllegalMonitorStateException e) {
      return false;
    }
  }

  synchronized int recurse(int n) {
    depth++;
    if (n == 0) churn();
    return n == 0 ? 0 : 1 + recurse(n - 1);
  }

  synchronized void fail() { throw new IllegalStateException("held " + held(this)); }

  static synchronized boolean onClass() { churn(); return held(Monitors.class); }

  static int lockAll(Object[] locks, int from) {
    if (from == locks.length) {
      churn();
      return (int) Arrays.stream(locks).filter(Monitors::held).count();
    }
    synchronized (locks[from]) {
      return lockAll(locks, from + 1);
    }
  }

  static String exits(Object lock, int mode) {
    for (int i = 0; i < 2; i++) {
      synchronized (lock) {
        if (mode == 0) return "return";
        if (mode == 1) break;
        if (mode == 2) continue;
        try {
          synchronized (lock) { throw new ArithmeticException(); }
        } catch (ArithmeticException e) {
          return "inner exit leaves it held " + held(lock);
        }
      }
    }
    return "loop";
  }

  public static void main(String[] args) throws Exception {
    Monitors m = new Monitors();
    System.out.println(m.recurse(1000) + " " + m.depth + " " + held(m));
    try {
      m.fail();
    } catch (IllegalStateException e) {
      System.out.println(e.getMessage() + ", then " + held(m));
    }
    System.out.println(onClass() + " " + held(Monitors.class));
    for (int mode = 0; mode < 4; mode++) System.out.println(exits(m, mode) + " " + held(m));

    Object[] locks = new Object[300];
    Arrays.setAll(locks, i -> i % 2 == 0 ? new Object() : new int[i]);
    System.out.println(lockAll(locks, 0) + " " + Arrays.stream(locks).anyMatch(Monitors::held));

    int[] lock = {5};
    int hash;
    synchronized (lock) {
      hash = lock.hashCode();
      churn();
      System.out.println(held(lock) + " " + held(lock.clone()) + " " + (hash == lock.hashCode()));
      lock.notify();
      lock.wait(1);
      System.out.println("held after waiting " + held(lock));
    }
    System.out.println(held(lock) + " " + (hash == lock.hashCode()));
    synchronized (new Object()) { churn(); }
    try {
      lock.wait();
    } catch (IllegalMonitorStateException e) {
      System.out.println(e);
    }

    StringBuffer buffer = new StringBuffer();
    Vector<Integer> vector = new Vector<>();
    Map<Integer, String> table = Collections.synchronizedMap(new Hashtable<>());
    for (int i = 0; i < 2000; i++) {
      vector.add(i);
      table.merge(i % 7, "" + i % 10, (a, b) -> a.length() > 5 ? b : a + b);
      buffer.append(i % 10);
    }
    System.out.println(buffer.toString().hashCode() + " " + vector.hashCode() + " " + table);
  }
}
