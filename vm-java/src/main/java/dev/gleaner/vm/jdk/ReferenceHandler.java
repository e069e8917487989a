package dev.gleaner.vm.jdk;

/** Enqueues the references that collections clear. It starts with the first that has a queue. */
final class ReferenceHandler implements Runnable {
  private static volatile boolean started;

  private ReferenceHandler() {}

  static void ensureStarted() {
    if (!started) {
      start();
    }
  }

  private static synchronized void start() {
    if (!started) {
      // Set first, because starting a thread makes references too.
      started = true;
      try {
        Launcher.startDaemon("Reference Handler", new ReferenceHandler());
      } catch (Error e) {
        started = false;
        throw e;
      }
    }
  }

  @Override
  public void run() {
    while (true) {
      Object reference = ReferencePatch.takeCleared();
      if (reference instanceof CleanerPatch cleaner) {
        cleaner.clean();
      } else {
        ((ReferencePatch) reference).enqueueFromPending();
      }
      synchronized (ReferencePatch.processPendingLock) {
        ReferencePatch.processPendingLock.notifyAll();
      }
    }
  }
}
