package dev.gleaner.vm.runtime;

import dev.gleaner.api.Memory;
import dev.gleaner.api.ObjectLayout;
import dev.gleaner.binding.Mutator;
import dev.gleaner.compiler.host.Trap;
import dev.gleaner.compiler.runtime.GuestException;
import dev.gleaner.vm.classes.GuestClass;
import dev.gleaner.vm.classes.GuestMethod;
import dev.gleaner.vm.runtime.JavaThread.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Starts guest threads, each on a host thread of its own, and ends the program. */
public final class Threads {
  /**
   * The guest's stack for each byte of {@code -Xss}. A frame is charged what it takes in the host's
   * interpreter, and must still go as deep as HotSpot's smallest compiled frames do.
   */
  private static final int STACK_SCALE = 32;

  /** The host's stack for each byte of the guest's. Compiled frames can exceed their charge. */
  private static final int HOST_STACK_SCALE = 4;

  /** Host stack for what runs on top of a full guest stack: translation, and collection. */
  private static final long HOST_STACK_SLACK = 16L << 20;

  /** How long the end of the program waits for threads, which may be blocked on input. */
  private static final long EXIT_GRACE_NANOS = 50_000_000;

  /** Unwinds the thread that halts. */
  private static final class Halt extends Error {
    private static final long serialVersionUID = 1;
  }

  private final Vm vm;
  private final Map<Long, JavaThread> byId = new ConcurrentHashMap<>();
  private final Set<Thread> hosts = ConcurrentHashMap.newKeySet();
  private final AtomicInteger userThreads = new AtomicInteger();
  private final CompletableFuture<Integer> exitStatus = new CompletableFuture<>();
  private volatile @Nullable JavaThread main;

  // Offsets in Thread and its FieldHolder, known once the main thread has an object.
  private long holderOffset;
  private long statusOffset;
  private long interruptedOffset;

  Threads(Vm vm) {
    this.vm = vm;
  }

  /**
   * Runs the main thread, and waits until the program ends.
   *
   * @return the exit status
   * @throws RuntimeException or an error, if one that no guest code can catch ended a thread
   */
  public int runMain(Consumer<JavaThread> body) {
    spawn(
        "main",
        0,
        thread -> {
          main = thread;
          body.accept(thread);
        });
    try {
      return exitStatus.join();
    } catch (java.util.concurrent.CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    } finally {
      dismissThreads();
    }
  }

  private void dismissThreads() {
    for (JavaThread thread : byId.values()) {
      thread.wake();
    }
    long deadline = System.nanoTime() + EXIT_GRACE_NANOS;
    try {
      for (Thread host : hosts) {
        host.join(java.time.Duration.ofNanos(deadline - System.nanoTime()));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Tells whether every guest thread has left the heap. */
  public boolean allEnded() {
    return hosts.isEmpty();
  }

  private Thread spawn(String name, long requestedStack, Consumer<JavaThread> body) {
    long asked =
        Math.min(Math.max(requestedStack, vm.options.stackBytes()), Mutator.MAX_STACK_BYTES);
    int stackBytes = (int) Math.min(asked * STACK_SCALE, Mutator.MAX_STACK_BYTES);
    long hostStack = (long) stackBytes * HOST_STACK_SCALE + HOST_STACK_SLACK;
    Thread host = new Thread(null, () -> run(stackBytes, body), name, hostStack);
    host.setDaemon(true);
    hosts.add(host);
    try {
      host.start();
    } catch (OutOfMemoryError e) {
      hosts.remove(host);
      throw Trap.outOfMemory(String.valueOf(e.getMessage()));
    }
    return host;
  }

  private void run(int stackBytes, Consumer<JavaThread> body) {
    long id = Thread.currentThread().threadId();
    try (JavaThread thread = new JavaThread(vm, stackBytes)) {
      byId.put(id, thread);
      try {
        body.accept(thread);
      } catch (GuestException e) {
        fail(
            new IllegalStateException(
                "the VM's own code threw " + vm.exceptions.describe(thread, e)));
      } catch (RuntimeException | Error e) {
        fail(e);
      } finally {
        synchronized (byId) {
          byId.remove(id);
        }
      }
    } catch (RuntimeException | Error e) {
      fail(e);
    } finally {
      hosts.remove(Thread.currentThread());
    }
  }

  /** Ends the program with a failure, unless it has ended already. */
  private void fail(Throwable cause) {
    exitStatus.completeExceptionally(cause);
    vm.heap.shutDown();
  }

  /** Ends the program at once, and returns what unwinds the calling thread. */
  public Error halt(int status) {
    exitStatus.complete(status);
    vm.heap.shutDown();
    return new Halt();
  }

  /** Makes a guest {@code Thread} the current one, and returns the id by which it is found. */
  public long adopt(JavaThread thread, int object) {
    GuestClass threadClass = vm.classes.load("java/lang/Thread");
    holderOffset = threadClass.placeOf("holder");
    interruptedOffset = threadClass.placeOf("interrupted");
    statusOffset = vm.classes.load("java/lang/Thread$FieldHolder").placeOf("threadStatus");
    thread.setObject(object);
    return Thread.currentThread().threadId();
  }

  /** Starts a guest {@code Thread}, and waits until it has attached. */
  public void start(JavaThread parent, int object, String name, long stackBytes, boolean daemon) {
    long handOver = vm.heap.globals().add(object);
    AtomicBoolean attached = new AtomicBoolean();
    GuestMethod entry = vm.guestMethod("Launcher", "runThread");
    long idOffset = vm.classes.load("java/lang/Thread").placeOf("eetop");
    userThreads.addAndGet(daemon ? 0 : 1);
    try {
      spawn(
          name,
          stackBytes,
          thread -> {
            long id = adopt(thread, Memory.getInt(handOver));
            Memory.putLong(thread.address(thread.object()) + idOffset, id);
            setStatus(thread, Status.RUNNABLE);
            attached.set(true);
            parent.wake();
            thread.call(entry, thread.object());
            retire(daemon);
          });
      parent.await(Status.RUNNABLE, JavaThread.FOREVER, attached::get);
    } catch (Trap e) {
      retire(daemon);
      throw e;
    } finally {
      vm.heap.globals().release(handOver);
    }
  }

  private void retire(boolean daemon) {
    if (!daemon && userThreads.decrementAndGet() == 0) {
      Objects.requireNonNull(main).wake();
    }
  }

  /**
   * Waits until only the main thread and daemons are left. The main thread has ended for the guest.
   */
  public void awaitUserThreads(JavaThread thread) {
    int object = thread.object();
    long top = thread.top();
    long slot = thread.push(object);
    thread.setObject(ObjectLayout.NULL);
    thread.await(Status.WAITING, JavaThread.FOREVER, () -> userThreads.get() == 0);
    thread.setObject(Memory.getInt(slot));
    thread.setTop(top);
  }

  /** Returns a guest array of every attached thread's {@code Thread}. */
  public int all(JavaThread thread) {
    long top = thread.top();
    List<Long> roots = new ArrayList<>();
    // The lock keeps a thread that ends from releasing its root meanwhile.
    synchronized (byId) {
      for (JavaThread other : byId.values()) {
        int object = other.object();
        if (object != ObjectLayout.NULL) {
          roots.add(thread.push(object));
        }
      }
    }
    int array =
        thread.newArray("[Ljava/lang/Thread;", roots.size(), i -> Memory.getInt(roots.get(i)));
    thread.setTop(top);
    return array;
  }

  /** Returns the thread that {@link #adopt} gave this id, or null if it has ended. */
  public @Nullable JavaThread withId(long id) {
    return byId.get(id);
  }

  void setStatus(JavaThread thread, Status status) {
    int holder =
        thread.object() == ObjectLayout.NULL ? 0 : thread.read(thread.object(), holderOffset);
    if (holder != ObjectLayout.NULL) {
      Memory.putIntRelease(thread.address(holder) + statusOffset, status.code);
    }
  }

  /** Reads the guest's interrupt flag. No safepoint. */
  public boolean isInterrupted(JavaThread thread) {
    return Memory.getByteVolatile(thread.address(thread.object()) + interruptedOffset) != 0;
  }

  /** Clears the guest's interrupt flag and throws, if it is set. */
  public void checkInterrupt(JavaThread thread, @Nullable String message) {
    if (isInterrupted(thread)) {
      Memory.putByteRelease(thread.address(thread.object()) + interruptedOffset, (byte) 0);
      throw new Trap("java/lang/InterruptedException", message);
    }
  }
}
