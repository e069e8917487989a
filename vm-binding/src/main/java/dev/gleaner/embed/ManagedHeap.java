package dev.gleaner.embed;

import dev.gleaner.api.CollectorProvider;
import dev.gleaner.binding.Collectors;
import dev.gleaner.binding.FinalizerMode;
import dev.gleaner.binding.Heap;
import dev.gleaner.binding.HeapOptions;
import dev.gleaner.binding.HeapStatistics;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A garbage-collected heap outside the JVM's own. Define its {@linkplain #type types}, and {@link
 * #attach} each thread that uses it. Heaps share nothing, so a JVM may hold many.
 */
public final class ManagedHeap implements AutoCloseable {
  final Heap raw;
  final Finalizers finalizers;

  private final Map<Thread, HeapThread> attachments = new ConcurrentHashMap<>();
  private final Set<ValueStack> stacks = ConcurrentHashMap.newKeySet();

  /** By id. It is replaced when it grows, so that reading it takes no lock. */
  private volatile @Nullable ObjectType[] types = new ObjectType[16];

  private int attached;
  private volatile boolean closed;

  private ManagedHeap(Heap raw, FinalizerMode mode) {
    this.raw = raw;
    finalizers = new Finalizers(this, mode);
  }

  /**
   * Opens a heap with the collector that the property {@code gleaner.gc} or the variable {@code
   * GLEANER_GC} names, or else the default one.
   *
   * @throws dev.gleaner.api.ConfigurationException if the options do not suit, or the JVM lacks a
   *     flag
   */
  public static ManagedHeap open(HeapOptions options) {
    return open(select(null), options, FinalizerMode.THREAD);
  }

  /** Opens a heap with the first available of some collectors, named as for {@code --gc}. */
  public static ManagedHeap open(String collector, HeapOptions options) {
    return open(select(collector), options, FinalizerMode.THREAD);
  }

  /** Opens a heap with a collector from {@link #select}, and says who runs its finalizers. */
  public static ManagedHeap open(
      CollectorProvider collector, HeapOptions options, FinalizerMode mode) {
    Objects.requireNonNull(mode);
    return new ManagedHeap(Heap.open(collector, options), mode);
  }

  /** Finds a collector by name, or for null as {@link #open(HeapOptions)} does. */
  public static CollectorProvider select(@Nullable String collector) {
    ClassLoader context = Thread.currentThread().getContextClassLoader();
    return Collectors.load(context != null ? context : ManagedHeap.class.getClassLoader())
        .select(collector);
  }

  /** Starts to define a type. Any thread may, at any time. */
  public ObjectType.Builder type(String name) {
    return new ObjectType.Builder(this, name);
  }

  synchronized ObjectType define(ObjectType.Builder builder) {
    checkOpen();
    ObjectType type = builder.defineIn(raw.types());
    @Nullable ObjectType[] table = types;
    if (type.id() >= table.length) {
      table = Arrays.copyOf(table, 2 * type.id());
    }
    table[type.id()] = type;
    types = table;
    return type;
  }

  ObjectType typeWithId(int id) {
    @Nullable ObjectType[] table = types;
    ObjectType type = id < table.length ? table[id] : null;
    if (type == null) {
      throw new IllegalArgumentException("the object's type was defined through the raw API");
    }
    return type;
  }

  /**
   * Attaches the calling thread, with one scope open, until the result is closed.
   *
   * @throws IllegalStateException if it is attached already
   */
  public HeapThread attach() {
    if (isAttached()) {
      throw new IllegalStateException("this thread is attached to the heap already");
    }
    synchronized (this) {
      checkOpen();
      attached++;
    }
    try {
      return attachUncounted();
    } catch (RuntimeException | Error e) {
      detached(true);
      throw e;
    }
  }

  /** The finalizer thread attaches so: closing the heap waits for it, instead of refusing. */
  HeapThread attachUncounted() {
    HeapThread thread = new HeapThread(this);
    attachments.put(Thread.currentThread(), thread);
    return thread;
  }

  synchronized void detached(boolean counted) {
    attachments.remove(Thread.currentThread());
    attached -= counted ? 1 : 0;
  }

  /**
   * Returns the calling thread's attachment.
   *
   * @throws IllegalStateException if it has none, or is in a safe region
   */
  public HeapThread thread() {
    HeapThread thread = attachments.get(Thread.currentThread());
    if (thread == null) {
      checkOpen();
      throw new IllegalStateException("this thread is not attached to the heap");
    }
    thread.checkRunning();
    return thread;
  }

  /** Tells whether the calling thread can no longer use the heap, since it is closed. */
  boolean isGone() {
    return closed && !isAttached();
  }

  private boolean isAttached() {
    return attachments.containsKey(Thread.currentThread());
  }

  void adopt(ValueStack stack) {
    stacks.add(stack);
  }

  void forget(ValueStack stack) {
    stacks.remove(stack);
  }

  /** Returns the totals so far. Any thread may ask, at any time. */
  public HeapStatistics statistics() {
    return raw.statistics();
  }

  /** Returns the heap beneath, for listeners, metrics and the raw API. Do not close it. */
  public Heap raw() {
    return raw;
  }

  private void checkOpen() {
    if (closed) {
      throw new IllegalStateException("the heap is closed");
    }
  }

  /**
   * Frees the heap, once a finalizer that is under way has ended. Those that have not started never
   * run. Closing it again does nothing.
   *
   * @throws IllegalStateException if a thread is still attached
   */
  @Override
  public void close() {
    synchronized (this) {
      if (attached > 0 || isAttached()) {
        throw new IllegalStateException("close every HeapThread before its heap");
      }
      closed = true;
    }
    finalizers.stop();
    raw.close();
    stacks.forEach(ValueStack::free);
    stacks.clear();
  }
}
