package dev.gleaner.embed;

import dev.gleaner.binding.FinalizerMode;
import dev.gleaner.binding.FinalizerQueue;
import dev.gleaner.binding.HeapFailure;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A heap's finalizer actions, which are the host's objects, and the thread that may run them. */
final class Finalizers {
  private final ManagedHeap heap;
  private final FinalizerQueue queue;
  private final FinalizerMode mode;

  /** By the immediate that stands for each in the heap's table. */
  private final Map<Integer, Consumer<Value>> actions = new ConcurrentHashMap<>();

  private final AtomicInteger keys = new AtomicInteger();
  private volatile @Nullable Thread thread;
  private volatile boolean stopped;

  Finalizers(ManagedHeap heap, FinalizerMode mode) {
    this.heap = heap;
    this.mode = mode;
    queue = heap.raw.finalizers();
    queue.addListener(() -> LockSupport.unpark(thread));
  }

  void register(int object, Consumer<Value> action) {
    if (mode == FinalizerMode.THREAD && thread == null) {
      start();
    }
    int key;
    do {
      key = keys.incrementAndGet() | Integer.MIN_VALUE;
    } while (actions.putIfAbsent(key, action) != null);
    heap.raw.weakTable().addFinalizer(object, key);
  }

  private synchronized void start() {
    if (thread == null) {
      Thread server = Thread.ofPlatform().name("gleaner-finalizer").daemon().unstarted(this::serve);
      thread = server;
      server.start();
    }
  }

  private void serve() {
    HeapThread self = heap.attachUncounted();
    try {
      while (!stopped) {
        drain(self);
        try (var _ = self.safeRegion()) {
          // A finalizer may have used up the permit, or left an interrupt behind.
          while (!stopped && !queue.isReady() && !Thread.interrupted()) {
            LockSupport.park();
          }
        }
      }
    } catch (HeapFailure e) {
      // The threads that use the heap get it too, and report it.
    } finally {
      self.detach(false);
    }
  }

  /**
   * Runs finalizers if that is this thread's job, and if asked waits for those on other threads.
   */
  void offer(HeapThread user, boolean wait) {
    if (mode == FinalizerMode.MUTATOR && queue.isReady()) {
      drain(user);
    }
    if (wait) {
      queue.awaitOthers(user.mutator, mode == FinalizerMode.THREAD);
    }
  }

  private void drain(HeapThread user) {
    queue.drain(
        (object, key) -> {
          Consumer<Value> action = actions.remove(key);
          try {
            if (action != null && !stopped) {
              user.runFinalizer(object, action);
            }
          } catch (HeapFailure e) {
            throw e;
          } catch (RuntimeException | Error e) {
            Thread current = Thread.currentThread();
            current.getUncaughtExceptionHandler().uncaughtException(current, e);
          }
        });
  }

  void stop() {
    stopped = true;
    Thread server = thread;
    LockSupport.unpark(server);
    boolean interrupted = false;
    while (server != null && server.isAlive()) {
      try {
        server.join();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
