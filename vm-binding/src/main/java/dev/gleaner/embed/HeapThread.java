package dev.gleaner.embed;

import static dev.gleaner.api.ObjectLayout.NULL;

import dev.gleaner.api.Sizes;
import dev.gleaner.api.Tail;
import dev.gleaner.binding.HeapFailure;
import dev.gleaner.binding.Mutator;
import dev.gleaner.binding.WeakTable;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * One thread's attachment to a heap. Only that thread may use it.
 *
 * <p>A collection waits for every attached thread to reach a safepoint: an allocation, a new scope
 * or a {@link #poll}. So a thread that blocks, or runs native code, should do so in a {@link
 * #safeRegion}.
 */
public final class HeapThread implements AutoCloseable {
  /** Room for 16 million roots. Only what is used takes memory. */
  private static final int STACK_BYTES = 64 << 20;

  final ManagedHeap heap;
  final Mutator mutator;
  Scope scope;

  /** The open pins and preserve regions, whose views must not outlive this attachment. */
  final Set<Hold> holds = new HashSet<>();

  private boolean closed;
  private boolean finalizing;

  HeapThread(ManagedHeap heap) {
    this.heap = heap;
    mutator =
        new Mutator(heap.raw, STACK_BYTES) {
          @Override
          protected void offerFinalizers(boolean exhausted) {
            heap.finalizers.offer(HeapThread.this, exhausted);
          }
        };
    scope = new Scope(this, null);
  }

  void checkRunning() {
    if (mutator.thread() != Thread.currentThread() || !mutator.isRunning()) {
      checkOwner();
      throw new IllegalStateException("the thread is in a safe region, and cannot use the heap");
    }
  }

  private void checkOwner() {
    if (mutator.thread() != Thread.currentThread()) {
      throw new IllegalStateException(
          "this belongs to the thread '"
              + mutator.thread().getName()
              + "'; share a Global instead");
    }
    if (closed) {
      throw new IllegalStateException("the thread has detached from the heap");
    }
  }

  boolean isDetached() {
    return closed;
  }

  Value root(int bits) {
    boolean object = bits > 0;
    return new Value(object ? scope : null, object ? mutator.push(bits) : bits);
  }

  /** Opens a scope, to which new values belong until it is closed. A safepoint. */
  public Scope scope() {
    poll();
    scope = new Scope(this, scope);
    return scope;
  }

  /**
   * Allocates an object whose fields are zero or null. A safepoint.
   *
   * @throws HeapExhaustedException if there is no room, even after collecting
   */
  public Value allocate(ObjectType type) {
    check(type, false);
    return allocated(mutator.allocate(type.id()), type);
  }

  /** Like {@link #allocate(ObjectType)}, for a type with a tail of {@code length} elements. */
  public Value allocate(ObjectType type, int length) {
    check(type, true);
    return allocated(mutator.allocate(type.id(), length), type);
  }

  private void check(ObjectType type, boolean withTail) {
    checkRunning();
    if (type.heap != heap) {
      throw new IllegalArgumentException("the type " + type + " belongs to another heap");
    }
    if (withTail == (type.tail() == Tail.NONE)) {
      throw new IllegalArgumentException(type + (withTail ? " has no tail" : " needs a length"));
    }
  }

  private Value allocated(int ref, ObjectType type) {
    if (ref == NULL) {
      throw new HeapExhaustedException(
          "no room for a " + type + " in a heap of " + Sizes.format(heap.raw.maxBytes()));
    }
    return new Value(scope, mutator.push(ref));
  }

  /** Makes a root that any attached thread may use, until it is closed. */
  public Global global(Value value) {
    checkRunning();
    return new Global(heap, heap.raw.globals().add(value.bitsFor(this)));
  }

  /** Makes a stack of roots, such as a coroutine's. */
  public ValueStack stack() {
    checkRunning();
    return new ValueStack(heap);
  }

  /** Makes a reference that does not keep its object alive, or only while memory is plentiful. */
  public Weak weak(Value object, WeakTable.Strength strength) {
    checkRunning();
    int handle = heap.raw.weakTable().add(strength, object.refFor(this), NULL, false);
    return new Weak(heap, handle, strength != WeakTable.Strength.PHANTOM);
  }

  /** Makes a weak reference to {@code key} that keeps {@code value} alive while the key lives. */
  public Weak ephemeron(Value key, Value value) {
    checkRunning();
    int handle = heap.raw.weakTable().addEphemeron(key.refFor(this), value.bitsFor(this), NULL);
    return new Weak(heap, handle, true);
  }

  /**
   * Has an action run once when an object is dead, in a scope of its own, on whichever thread the
   * heap's {@link dev.gleaner.binding.FinalizerMode} says. An object's actions run newest first.
   * They may allocate, and revive the object. An exception goes to their thread's handler of
   * uncaught exceptions.
   */
  public void onFinalize(Value object, Consumer<Value> action) {
    checkRunning();
    heap.finalizers.register(object.refFor(this), Objects.requireNonNull(action));
  }

  /** Runs one finalizer, and closes whatever scopes it leaves open. */
  void runFinalizer(int object, Consumer<Value> action) {
    Scope outer = scope;
    scope = new Scope(this, outer);
    Scope own = scope;
    finalizing = true;
    try {
      action.accept(root(object));
    } finally {
      finalizing = false;
      if (!mutator.isRunning()) {
        mutator.leaveSafeRegion();
      }
      while (scope != outer && own.isOpen()) {
        scope.end();
      }
    }
  }

  /** Keeps finalizers from starting, on any thread, until the result is closed. These nest. */
  public Region deferFinalizers() {
    checkRunning();
    mutator.beginDeferral();
    return once(
        () -> {
          checkRunning();
          mutator.endDeferral();
        });
  }

  /** Runs the finalizers that are due, or waits for them, as far as deferrals allow. */
  public void runFinalizers() {
    checkRunning();
    heap.finalizers.offer(this, true);
  }

  /**
   * Keeps an object alive and in place until the result is closed. What it refers to may move.
   *
   * @throws UnsupportedOperationException if the collector cannot pin
   */
  public Hold pin(Value object) {
    checkRunning();
    return new Hold(this, 0, mutator.pin(object.refFor(this)));
  }

  /**
   * Keeps everything that these values reach, now or later, alive and in place until the result is
   * closed. Such regions must close innermost first.
   *
   * @throws UnsupportedOperationException if the collector cannot pin transitively
   */
  public Hold preserve(Value... values) {
    checkRunning();
    int[] roots = Stream.of(values).mapToInt(value -> value.bitsFor(this)).toArray();
    return new Hold(this, mutator.preserveBegin(roots), 0);
  }

  /** Lets collections go on without this thread, which must leave the heap alone meanwhile. */
  public Region safeRegion() {
    checkRunning();
    mutator.enterSafeRegion();
    return once(
        () -> {
          checkOwner();
          mutator.leaveSafeRegion();
        });
  }

  /** Closing a region again, or after its thread has detached, does nothing. */
  private Region once(Runnable end) {
    return new Region() {
      private boolean ended;

      @Override
      public void close() {
        if (!ended && !closed) {
          end.run();
          ended = true;
        }
      }
    };
  }

  /** Stops for a collection, if another thread wants one. */
  public void poll() {
    checkRunning();
    mutator.poll();
  }

  /** Collects the whole heap. */
  public void collect() {
    checkRunning();
    mutator.collect();
  }

  /** See {@link Mutator#addExternalBytes}. */
  public void addExternalBytes(long bytes) {
    checkRunning();
    mutator.addExternalBytes(bytes);
  }

  /** Returns the mutator beneath. With it, memory safety is the caller's concern. */
  public Mutator raw() {
    return mutator;
  }

  /** Returns a value's raw reference, which holds until the next safepoint. */
  public int toRaw(Value value) {
    return value.bitsFor(this);
  }

  /** Roots a raw reference, which must be valid. */
  public Value fromRaw(int ref) {
    checkRunning();
    return root(ref);
  }

  /** Detaches, and closes this thread's scopes and regions. Closing it again does nothing. */
  @Override
  public void close() {
    if (!closed) {
      detach(true);
    }
  }

  void detach(boolean counted) {
    checkOwner();
    if (finalizing) {
      throw new IllegalStateException("a finalizer cannot detach its thread");
    }
    try {
      List.copyOf(holds).forEach(Hold::closeViews);
      if (!mutator.isRunning()) {
        mutator.leaveSafeRegion();
      }
      List.copyOf(holds).forEach(Hold::release);
    } catch (HeapFailure e) {
      // Nothing is left to release in a heap that has failed.
    }
    for (Scope open = scope; open != null; open = open.outer) {
      open.end();
    }
    closed = true;
    mutator.close();
    heap.detached(counted);
  }
}
