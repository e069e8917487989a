package dev.gleaner.vm.jdk;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Registers and runs finalizers. Their thread, if they have one, starts with the first. */
final class Finalizers implements Runnable {
  private static volatile boolean started;

  private Finalizers() {}

  private static native void add(Object object);

  private static native boolean needsThread();

  private static native void serve();

  static native void catchUp();

  /** Has an object's {@code finalize} method called when it is dead. */
  static void register(Object object) {
    ensureStarted();
    add(object);
  }

  static void ensureStarted() {
    if (!started) {
      start();
    }
  }

  private static synchronized void start() {
    if (!started && needsThread()) {
      Launcher.startDaemon("Finalizer", new Finalizers());
    }
    started = true;
  }

  @Override
  public void run() {
    serve();
  }

  /** Runs an entry of the heap's queue, in which no action means the object's own method. */
  static void runQueued(Object object, @Nullable Consumer<Object> action) {
    if (action != null) {
      runAction(object, action);
      return;
    }
    try {
      ObjectPatch.runFinalize(object);
    } catch (Throwable ignored) {
      // The language says that a finalizer's exception is dropped.
    }
  }

  /** The compiler copies this to where an object dies. */
  static void runAction(Object object, Consumer<Object> action) {
    try {
      action.accept(object);
    } catch (Throwable ignored) {
      // Nobody is there to catch it.
    }
  }
}
