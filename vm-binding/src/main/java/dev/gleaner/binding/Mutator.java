package dev.gleaner.binding;

import static dev.gleaner.api.ObjectLayout.NULL;
import static dev.gleaner.api.ObjectLayout.SLOT_BYTES;

import dev.gleaner.api.Capability;
import dev.gleaner.api.Cause;
import dev.gleaner.api.CollectionRequest;
import dev.gleaner.api.Memory;
import dev.gleaner.api.MutatorContext;
import dev.gleaner.api.MutatorThread;
import dev.gleaner.api.ObjectLayout;
import dev.gleaner.api.RootVisitor;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * One thread's raw access to a heap, for compilers and interpreters. References are plain ints and
 * nothing is checked: one that is held across a safepoint without a root is garbage. Only the
 * thread that made a mutator may use it, and it must {@link #poll} often or be in a safe region.
 *
 * <p>The shadow stack's <em>top</em> is one long: the stack used so far in the high half, and the
 * offset of the first free slot in the low half. A call adds to the high half even when it has no
 * roots, so that one comparison with a limit is both the stack check and the poll. Compiled code
 * passes the top as an argument and {@linkplain #setTop publishes} it on its slow paths.
 */
public class Mutator implements MutatorThread, AutoCloseable {
  /** Room past the limit, for the frame that crosses it and for what handles the overflow. */
  public static final int STACK_RESERVE_BYTES = 1 << 20;

  /** The largest stack. */
  public static final int MAX_STACK_BYTES = 1 << 30;

  private static final long LIMIT_OFFSET = Memory.fieldOffset(Mutator.class, "limit");
  private static final long PAUSE_REQUESTED = -1;

  /** Bounds the tries of an allocation, since finalizers may keep making more of their kind. */
  private static final int MAX_FINALIZER_ROUNDS = 8;

  final MutatorContext context;
  final long allocator;
  final PreserveStack preserved;
  long finalizersInlined;
  long stressBudget;
  volatile boolean running;

  private final Heap heap;
  private final FastPaths paths;
  private final long stack;
  private final long stackLimit;
  private final Thread thread = Thread.currentThread();
  private int deferrals;
  private long limit;
  private long top;
  private int hashState = 0x2545F491 * (int) (thread.threadId() * 2 + 1);
  private boolean closed;

  /** Attaches the calling thread, with a stack of 1 MiB. It is running when this returns. */
  public Mutator(Heap heap) {
    this(heap, 1 << 20);
  }

  /** Attaches the calling thread. It is running when this returns. */
  @SuppressWarnings({"this-escape", "NullAway"}) // No pause begins while this mutator runs.
  public Mutator(Heap heap, int stackBytes) {
    Objects.checkIndex(stackBytes, MAX_STACK_BYTES + 1);
    heap.checkOpen();
    this.heap = heap;
    paths = heap.fastPaths();
    stressBudget = heap.stressBytes();
    stack = Memory.allocate((long) stackBytes + STACK_RESERVE_BYTES);
    preserved = new PreserveStack(heap.roots().preserveTokens, stackBytes + STACK_RESERVE_BYTES);
    stackLimit = advance(0, stackBytes);
    limit = stackLimit;
    heap.world().add(this);
    context = heap.collector().attach(this);
    allocator = context.allocator();
  }

  public final Heap heap() {
    return heap;
  }

  public final Thread thread() {
    return thread;
  }

  /** Returns where this mutator's thread is, innermost frame first. Any thread may ask. */
  protected List<String> describeStack() {
    return Arrays.stream(thread.getStackTrace()).map(StackTraceElement::toString).toList();
  }

  /** Returns an object's address, which holds until the next safepoint. */
  public final long address(int ref) {
    return paths.address(ref);
  }

  /** Allocates a zeroed object, or returns null if the heap is exhausted. A safepoint. */
  public final int allocate(int type) {
    int bytes = heap.types().fixedBytes(type);
    int ref =
        bytes > paths.maxInlineBytes()
            ? NULL
            : paths.tryAllocate(this, type, paths.pairOffset(bytes), paths.cellBytes(bytes));
    return ref != NULL ? ref : allocateSlowly(type, 0);
  }

  /** Like {@link #allocate(int)}, for a type with a tail of {@code length} elements. */
  public final int allocate(int type, int length) {
    if (length < 0) {
      throw new IllegalArgumentException("negative length " + length);
    }
    int ref = paths.tryAllocateArray(this, type, heap.types().sizeOf(type, length), length);
    return ref != NULL ? ref : allocateSlowly(type, length);
  }

  /** Allocates after the inline path has failed; {@code length} is zero without a tail. */
  public final int allocateSlowly(int type, int length) {
    for (int round = 1; ; round++) {
      long started = heap.finalizers().runCount();
      int ref = allocateFromCollector(type, length);
      if (round == MAX_FINALIZER_ROUNDS) {
        return ref;
      }
      long pauses = heap.world().resumptions();
      offerFinalizers(ref == NULL);
      // The object has no root and must be fresh, so a pause meanwhile means starting over. So does
      // a failure, if finalizers have let go of objects since.
      if (ref != NULL
          ? heap.world().resumptions() == pauses
          : heap.finalizers().runCount() == started) {
        return ref;
      }
    }
  }

  private int allocateFromCollector(int type, int length) {
    long bytes = heap.types().sizeOf(type, length);
    if (bytes > heap.maxBytes()) {
      return NULL;
    }
    if (paths.stress()) {
      stressBudget -= bytes > paths.maxInlineBytes() ? bytes : 0;
      if (stressBudget < 0) {
        stressBudget = heap.stressBytes();
        requestCollection(heap.nextStressRequest());
      }
    }
    poll();
    int ref;
    try {
      ref = context.allocate(bytes);
    } catch (RuntimeException | Error e) {
      throw heap.fail(e);
    }
    if (ref == NULL) {
      return NULL;
    }
    Memory.putInt(address(ref), type);
    Memory.putInt(address(ref) + ObjectLayout.LENGTH_OFFSET, length);
    return paths.publish(address(ref));
  }

  /** Collects the whole heap. A safepoint. */
  public final void collect() {
    collect(new CollectionRequest(Cause.EXPLICIT, true, false));
  }

  /** Collects as asked. A safepoint. */
  public final void collect(CollectionRequest request) {
    requestCollection(request);
    offerFinalizers(false);
  }

  private void requestCollection(CollectionRequest request) {
    try {
      context.collect(request);
    } catch (RuntimeException | Error e) {
      throw heap.fail(e);
    }
  }

  /**
   * Accounts for memory outside the heap that its objects own, or with a negative number for the
   * release of some. When that has grown much, this collects, so that finalizers can free it. A
   * safepoint.
   */
  public final void addExternalBytes(long bytes) {
    if (heap.external().add(bytes)) {
      collect(new CollectionRequest(Cause.ALLOCATION, true, false));
    }
  }

  public final int read(int object, long offset) {
    return Memory.getInt(address(object) + offset);
  }

  /** Stores a reference, null or a negative immediate in a slot, with the write barrier. */
  public final void write(int object, long offset, int value) {
    paths.write(this, object, address(object) + offset, value);
  }

  /** Sets a slot atomically if it holds {@code expected}, and returns what it held. */
  public final int compareAndExchange(int object, long offset, int expected, int value) {
    return paths.compareAndExchange(this, object, address(object) + offset, expected, value);
  }

  /** Copies {@code count} slots, with the write barrier. The ranges may overlap. */
  public final void copy(int from, long fromOffset, int to, long toOffset, int count) {
    paths.copy(this, to, address(from) + fromOffset, address(to) + toOffset, count);
  }

  /** Keeps the collector's slow path out of the code that inlines the barrier. */
  final void writeBarrier(int object, long slot, int value) {
    context.writeBarrier(object, slot, value);
  }

  /** Returns a positive number that stays the same wherever the object moves. */
  public final int identityHash(int object) {
    long address = address(object);
    while (true) {
      long header = Memory.getLongVolatile(address);
      int hash = (int) (header >>> ObjectLayout.HASH_SHIFT) & Integer.MAX_VALUE;
      if (hash != 0) {
        return hash;
      }
      hashState ^= hashState << 13;
      hashState ^= hashState >>> 17;
      hashState ^= hashState << 5;
      long hashBits = (long) (hashState >>> 1) << ObjectLayout.HASH_SHIFT;
      Memory.compareAndSetLong(address, header, header | hashBits);
    }
  }

  /** Returns {@code top} past {@code slots} more roots and {@code bytes} more stack. */
  public static long advance(int slots, int bytes) {
    return (long) bytes << Integer.SIZE | (long) slots * SLOT_BYTES;
  }

  public final long top() {
    return top;
  }

  /**
   * Sets the top. Slots below it are roots, so each must hold a reference, null or an immediate.
   */
  public final void setTop(long top) {
    this.top = top;
  }

  /** Returns the address of the first free slot at a given top. */
  public final long slotAt(long top) {
    return stack + (int) top;
  }

  /**
   * Roots a reference until {@link #setTop} drops it, and returns the slot to read it back from.
   *
   * @throws IllegalStateException if the shadow stack is full
   */
  public final long push(int ref) {
    if ((int) top >= (stackLimit >>> Integer.SIZE) + STACK_RESERVE_BYTES) {
      throw new IllegalStateException("the shadow stack is full");
    }
    long slot = slotAt(top);
    Memory.putInt(slot, ref);
    top += advance(1, SLOT_BYTES);
    return slot;
  }

  final void scanShadowStack(RootVisitor visitor) {
    visitor.visit(stack, (int) top / SLOT_BYTES);
  }

  /** The check on entering a function: whether a pause is requested or the stack is used up. */
  public final boolean mustStop(long top) {
    return top > limit;
  }

  /** The check in a loop. It reads afresh each time, or the JIT would hoist it out. */
  public final boolean isPauseRequested() {
    return Memory.getLongOpaque(this, LIMIT_OFFSET) < 0;
  }

  /** Tells whether a top is past the stack's limit. */
  public final boolean isPastLimit(long top) {
    return top > stackLimit;
  }

  /** Tells whether this mutator is running, and so neither in a safe region nor closed. */
  public final boolean isRunning() {
    return running;
  }

  /** Stops for a pause, if one is requested. A safepoint. */
  public final void poll() {
    heap.world().poll(this);
  }

  final void requestPause() {
    limit = PAUSE_REQUESTED;
  }

  final void cancelPause() {
    limit = stackLimit;
  }

  @Override
  public final void enterSafeRegion() {
    if (!running) {
      throw new IllegalStateException("the mutator is in a safe region already");
    }
    heap.world().enterSafeRegion(this);
  }

  @Override
  public final void leaveSafeRegion() {
    heap.world().leaveSafeRegion(this);
  }

  /**
   * Keeps an object alive and in place until {@link #unpin} gets the result. Pins nest.
   *
   * @throws UnsupportedOperationException if the collector cannot pin
   */
  public final long pin(int object) {
    heap.require(Capability.PINS, "pin objects");
    return heap.roots().pins.add(object);
  }

  /** Ends a pin, which any mutator of this heap may have made. */
  public final void unpin(long pin) {
    heap.roots().pins.release(pin);
  }

  /**
   * Tells whether an object is pinned, or reachable from a preserve region of any mutator. It may
   * walk all that is preserved, and is no safepoint.
   */
  public final boolean isHeldInPlace(int object) {
    return heap.roots().holdsInPlace(object, heap.types(), paths);
  }

  /**
   * Keeps everything that the objects reach, now or later, alive and in place until {@link
   * #preserveEnd} gets the result.
   *
   * @throws UnsupportedOperationException if the collector cannot pin transitively
   */
  public final int preserveBegin(int... objects) {
    heap.require(Capability.PINS_TRANSITIVELY, "preserve objects");
    int region = preserved.begin(objects.length);
    for (int i = 0; i < objects.length; i++) {
      preserved.set(region, i, objects[i]);
    }
    return region;
  }

  /**
   * Closes a preserve region.
   *
   * @throws IllegalStateException unless it is this mutator's innermost
   */
  public final void preserveEnd(int region) {
    if (!preserved.end(region)) {
      throw new IllegalStateException(PreserveStack.MISUSE);
    }
  }

  /** Returns the stack behind {@link #preserveBegin}, for compilers. It checks no capability. */
  public final PreserveStack preserveStack() {
    return preserved;
  }

  /**
   * Keeps queued finalizers from starting, on any thread, until {@link #endDeferral}. Collections
   * go on. Deferrals nest. This never waits, so a finalizer that has started goes on. No safepoint.
   */
  public final void beginDeferral() {
    deferrals++;
    heap.finalizers().beginDeferral();
  }

  /**
   * Ends a deferral. A safepoint.
   *
   * @throws IllegalStateException if this mutator has none open
   */
  public final void endDeferral() {
    if (deferrals == 0) {
      throw new IllegalStateException("this thread has not deferred finalizers");
    }
    deferrals--;
    heap.finalizers().endDeferral();
    offerFinalizers(false);
  }

  /** Tells whether this mutator has a deferral open. */
  public final boolean isDeferring() {
    return deferrals > 0;
  }

  /** Counts a finalizer that compiled code runs in place. */
  public final void countInlinedFinalizer() {
    finalizersInlined++;
  }

  /**
   * The hook for a runtime whose mutators {@linkplain FinalizerQueue#drain drain} the finalizer
   * queue. It is called at a safepoint: after a slow allocation, a collection that was asked for,
   * and the end of a deferral.
   *
   * @param exhausted whether an allocation has just failed, which finalizers may yet rescue
   */
  protected void offerFinalizers(boolean exhausted) {}

  /**
   * Detaches, ends this mutator's deferrals, and drops its roots. Closing it again does nothing.
   */
  @Override
  public void close() {
    if (closed) {
      return;
    }
    closed = true;
    try {
      if (!heap.world().hasFailed()) {
        if (!running) {
          leaveSafeRegion();
        }
        context.detach();
      }
    } finally {
      for (; deferrals > 0; deferrals--) {
        heap.finalizers().endDeferral();
      }
      heap.world().remove(this);
      preserved.close();
      Memory.free(stack);
    }
  }
}
