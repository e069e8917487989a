package dev.gleaner.vm.jdk;

import java.lang.reflect.Method;

/** The start and end of the program and of its threads. */
final class Launcher {
  private static final int RUNNABLE = 5;
  private static final int TERMINATED = 2;

  private Launcher() {}

  private static native long adopt(ThreadPatch thread);

  private static native void awaitUserThreads();

  /** Needs no room in the heap, which may be why the handler failed. */
  private static native void reportHandlerFailure(Throwable failure, String threadName);

  static void boot() {
    ThreadGroup system = (ThreadGroup) (Object) new ThreadGroupPatch();
    // A thread's constructor asks for the current thread, so the object must come first.
    ThreadPatch main = UnsafePatch.allocateBare(ThreadPatch.class);
    main.eetop = adopt(main);
    initialize(Thread.class);
    main.constructor(new ThreadGroup(system, "main"), "main");
    main.holder.threadStatus = RUNNABLE;
    initialize(java.lang.ref.Reference.class);
    initialize(Method.class);
    SystemPatch.initPhase1();
    Thread.currentThread().setContextClassLoader(SystemLoader.APP);
    // Until then, reflection would not keep its accessors.
    VMPatch.setJavaLangInvokeInited();
    VMPatch.initLevel(4);
  }

  static void initialize(Class<?> type) {
    UnsafePatch.getUnsafe().ensureClassInitialized(type);
  }

  static void runThread(Runnable thread) {
    try {
      thread.run();
    } catch (Throwable e) {
      reportUncaught(e);
    }
    endThread();
  }

  static void reportUncaught(Throwable uncaught) {
    try {
      ThreadPatch.currentThread().dispatchUncaughtException(uncaught);
    } catch (Throwable e) {
      reportHandlerFailure(e, Thread.currentThread().getName());
    }
  }

  private static void endThread() {
    ThreadPatch thread = ThreadPatch.currentThread();
    try {
      thread.exit();
    } catch (Throwable ignored) {
      // The thread must end for those who join it all the same.
    }
    synchronized (thread) {
      thread.holder.threadStatus = TERMINATED;
      thread.eetop = 0;
      thread.notifyAll();
    }
  }

  /** Ends the main thread, waits for the others, and runs the shutdown hooks. */
  static void endProgram() {
    ThreadPatch main = ThreadPatch.currentThread();
    long id = main.eetop;
    endThread();
    awaitUserThreads();
    // Hooks are joined, and waiting needs a thread that is alive.
    main.eetop = id;
    ShutdownPatch.shutdown();
  }

  /** Starts one of the VM's own threads. */
  static void startDaemon(String name, Runnable body) {
    ThreadGroup system = Thread.currentThread().getThreadGroup();
    while (system.getParent() != null) {
      system = system.getParent();
    }
    Thread thread = new Thread(system, body, name, 0, false);
    thread.setDaemon(true);
    thread.start();
  }
}
