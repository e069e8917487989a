package dev.gleaner.vm.jdk;

import org.jspecify.annotations.Nullable;

/** Registers and runs finalizers. Their thread starts with the first. */
final class Finalizers implements Runnable {
  private static volatile boolean started;

  private Finalizers() {}

  private static native void add(Object object, @Nullable Object action);

  private static native void awaitBacklog();

  static native void drain();

  /** Has an object's {@code finalize} method called when it is dead. */
  static void register(Object object) {
    if (!started) {
      start();
    }
    add(object, null);
  }

  private static synchronized void start() {
    if (!started) {
      Launcher.startDaemon("Finalizer", new Finalizers());
      started = true;
    }
  }

  @Override
  public void run() {
    while (true) {
      awaitBacklog();
      drain();
    }
  }

  static void runOne(Object object, @Nullable Object action) {
    try {
      ObjectPatch.runFinalize(object);
    } catch (Throwable ignored) {
      // The language says that a finalizer's exception is dropped.
    }
  }
}
