package support;

import java.lang.ref.WeakReference;

/** What the programs that check themselves share. */
public final class Check {
  public static Object sink;

  public interface Action {
    void run() throws Exception;
  }

  public static void that(boolean holds, String claim) {
    if (!holds) throw new AssertionError("not so: " + claim);
  }

  public static void fails(Class<? extends Throwable> type, String words, Action action) {
    try {
      action.run();
    } catch (Throwable e) {
      if (type.isInstance(e) && String.valueOf(e.getMessage()).contains(words)) return;
      throw new AssertionError("expected " + type + " with '" + words + "'", e);
    }
    throw new AssertionError("expected " + type);
  }

  public static void onAnotherThread(Action action) throws InterruptedException {
    Throwable[] thrown = {null};
    Thread thread = new Thread(() -> {
      try {
        action.run();
      } catch (Throwable e) {
        thrown[0] = e;
      }
    });
    thread.start();
    thread.join();
    if (thrown[0] != null) throw new AssertionError(thrown[0]);
  }

  /** Allocates until there has been a collection, which is mostly a minor one. */
  public static void fillNursery() {
    WeakReference<Object> canary = new WeakReference<>(new Object());
    while (!canary.refersTo(null)) sink = new long[60];
  }

  /** Collects, and runs the finalizers that are due. */
  @SuppressWarnings("removal")
  public static void finalizeAll() {
    System.gc();
    System.runFinalization();
  }
}
