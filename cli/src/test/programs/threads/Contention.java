// stress: 32k
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/** Monitors that many threads fight over while their objects move. */
public class Contention {
  static final int THREADS = 4;

  record Link(int value, Link next) {}

  static class Account {
    long balance;
    Link history;

    synchronized void add(int amount) {
      balance += amount;
      note(amount);
    }

    synchronized void note(int amount) {
      history = new Link(amount, balance % 16 == 0 ? null : history);
    }
  }

  static class Buffer {
    final ArrayDeque<int[]> items = new ArrayDeque<>();

    synchronized void put(int[] item) throws InterruptedException {
      while (items.size() == 3) wait();
      items.add(item);
      notifyAll();
    }

    synchronized int[] take() throws InterruptedException {
      while (items.isEmpty()) wait();
      notifyAll();
      return items.remove();
    }
  }

  interface Work {
    void run(int index) throws InterruptedException;
  }

  static void together(Work work) throws InterruptedException {
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < THREADS; i++) {
      int index = i;
      threads.add(new Thread(() -> {
        try {
          work.run(index);
        } catch (InterruptedException e) {
          throw new AssertionError(e);
        }
      }));
    }
    threads.forEach(Thread::start);
    for (Thread thread : threads) thread.join();
  }

  static int hits;
  static int turn;

  static synchronized void hit() {
    hits++;
  }

  public static void main(String[] args) throws InterruptedException {
    Account[] accounts = {new Account(), new Account(), new Account()};
    int hash = System.identityHashCode(accounts[0]);
    together(index -> {
      for (int i = 0; i < 30_000; i++) {
        accounts[(i + index) % accounts.length].add(i % 7);
        hit();
      }
    });
    for (Account account : accounts) System.out.println(account.balance);
    System.out.println(hits + " " + (hash == System.identityHashCode(accounts[0])));

    Buffer buffer = new Buffer();
    long[] sums = new long[THREADS];
    together(index -> {
      for (int i = 0; i < 2_000; i++) {
        if (index % 2 == 0) buffer.put(new int[] {i, index, 0, 0, 0, 0});
        else sums[index] += buffer.take()[0];
      }
    });
    System.out.println(sums[1] + sums[3]);

    // A wait gives up every level of a re-entered monitor, and gets them all back.
    Object baton = new Object();
    StringBuilder order = new StringBuilder();
    together(index -> {
      for (int round = 0; round < 5; round++) {
        synchronized (baton) {
          synchronized (baton) {
            while (turn % THREADS != index) baton.wait();
          }
          order.append(index);
          turn++;
          baton.notifyAll();
        }
      }
    });
    System.out.println(order);
  }
}
