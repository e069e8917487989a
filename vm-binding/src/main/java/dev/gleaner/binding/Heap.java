package dev.gleaner.binding;

import dev.gleaner.api.Capability;
import dev.gleaner.api.Cause;
import dev.gleaner.api.CollectionRequest;
import dev.gleaner.api.Collector;
import dev.gleaner.api.CollectorConfig;
import dev.gleaner.api.CollectorProvider;
import dev.gleaner.api.ConfigurationException;
import dev.gleaner.api.TypeTable;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A garbage-collected heap. Open one, define its {@linkplain #types types}, and make a {@link
 * Mutator} on each thread that uses it. Heaps share nothing, so a JVM may hold many.
 */
public final class Heap implements AutoCloseable {
  private final CollectorProvider provider;
  private final CollectorConfig config;
  private final long stressBytes;
  private final TypeTable types;
  private final World world = new World();
  private final Roots roots;
  private final WeakTable weakTable = new WeakTable();
  private final FinalizerQueue finalizers = new FinalizerQueue();
  private final ExternalMemory external;
  private final Pauses pauses;
  private final Collector collector;
  private final FastPaths fastPaths;
  private final AtomicLong stressCollections = new AtomicLong();

  /** The last totals, once the heap is closed. */
  private @Nullable HeapStatistics finalStatistics;

  // The collector gets its hooks before it exists, and promises not to pause until it does.
  @SuppressWarnings("NullAway")
  private Heap(CollectorProvider provider, HeapOptions options) {
    this.provider = provider;
    config = options.configFor(provider);
    stressBytes = options.stressBytes();
    external = new ExternalMemory(config.maxBytes());
    types = new TypeTable();
    roots = new Roots(world, has(Capability.PINS) && !options.reloadsRoots());
    pauses = new Pauses(this, config.verify());
    try {
      collector = provider.create(config, pauses);
    } catch (RuntimeException e) {
      freeTables();
      throw e;
    }
    fastPaths = FastPaths.of(collector, stressBytes > 0);
  }

  /**
   * Makes an empty heap.
   *
   * @throws ConfigurationException if the options do not suit the collector, or it cannot run here
   */
  public static Heap open(CollectorProvider provider, HeapOptions options) {
    JvmFlags.check();
    Optional<String> why = provider.whyUnavailable();
    if (why.isPresent()) {
      throw new ConfigurationException(
          "collector '" + provider.name() + "' is unavailable: " + why.get());
    }
    return new Heap(provider, options);
  }

  public CollectorProvider provider() {
    return provider;
  }

  /** Returns the {@link System#nanoTime} from which {@link PauseEvent#startNanos} counts. */
  public long openedNanoTime() {
    return pauses.opened;
  }

  public boolean has(Capability capability) {
    return provider.capabilities().contains(capability);
  }

  public long maxBytes() {
    return config.maxBytes();
  }

  /** Tells whether {@link HeapOptions#verify} is on. */
  public boolean isVerified() {
    return config.verify();
  }

  public TypeTable types() {
    return types;
  }

  public FastPaths fastPaths() {
    return fastPaths;
  }

  /** Returns the table of global roots, whose objects may move. */
  public RootTable globals() {
    return roots.globals;
  }

  public WeakTable weakTable() {
    return weakTable;
  }

  public FinalizerQueue finalizers() {
    return finalizers;
  }

  /**
   * Tells whether objects on shadow stacks stay put. If not, code must read its references back
   * from their slots after each safepoint.
   */
  public boolean pinsStackRoots() {
    return roots.pinsStacks || !has(Capability.MOVES);
  }

  /**
   * Describes an object and the shortest path to it from a root, for a report of a fault. No other
   * mutator may be running.
   */
  public String describe(int ref) {
    HeapVerifier verifier = new HeapVerifier(this, "");
    return verifier.describe(ref) + "; " + verifier.pathTo(ref);
  }

  /** Adds roots whose objects may move. Call it as a running mutator, or before any attaches. */
  public void addRoots(RootSource source) {
    roots.add(source);
  }

  /** Undoes {@link #addRoots}, under the same conditions. */
  public void removeRoots(RootSource source) {
    roots.remove(source);
  }

  /**
   * Reports each pause, in order, on the thread that ends it. Mutators are already running again,
   * but the next pause cannot end before the listener returns. It must not use the heap.
   */
  public void addListener(Consumer<PauseEvent> listener) {
    pauses.listeners.add(listener);
  }

  /**
   * Reports each mutator that keeps a pause waiting for a tenth of a second, while it does. The
   * listener must not use the heap.
   */
  public void addDelayListener(Consumer<PauseDelay> listener) {
    pauses.delayListeners.add(listener);
  }

  /** Returns the totals so far. Any thread may ask, also during a pause or once it is closed. */
  public synchronized HeapStatistics statistics() {
    return finalStatistics != null
        ? finalStatistics
        : pauses.statistics(
            finalizers.runCount(), world.finalizersInlined(), collector.statistics());
  }

  /** Returns what {@link Mutator#addExternalBytes} has added up to. */
  public long externalBytes() {
    return external.bytes();
  }

  /**
   * Stops all mutators for good: each gets a {@link HeapFailure} at its next safepoint, and can
   * then only close. A running mutator calls this, so that no pause is under way.
   */
  public void shutDown() {
    world.fail(new HeapFailure("the heap was shut down", null));
  }

  /**
   * Frees the heap. Closing it again does nothing.
   *
   * @throws IllegalStateException if a mutator is still attached
   */
  @Override
  public synchronized void close() {
    if (!world.isEmpty()) {
      throw new IllegalStateException("close every mutator before its heap");
    }
    if (finalStatistics == null) {
      finalStatistics = statistics();
      collector.close();
      freeTables();
    }
  }

  private void freeTables() {
    roots.close();
    weakTable.close();
    finalizers.close();
    types.close();
  }

  synchronized void checkOpen() {
    if (finalStatistics != null) {
      throw new IllegalStateException("the heap is closed");
    }
  }

  /**
   * Checks for a capability that {@code action}, such as "pin objects", needs.
   *
   * @throws UnsupportedOperationException naming the collector, if it lacks that
   */
  public void require(Capability capability, String action) {
    if (!has(capability)) {
      throw new UnsupportedOperationException(
          "collector '" + provider.name() + "' cannot " + action);
    }
  }

  /** Ends all use of the heap, and returns what to throw. */
  HeapFailure fail(Throwable cause) {
    return world.fail(
        cause instanceof HeapFailure failure
            ? failure
            : new HeapFailure("collector '" + provider.name() + "' failed: " + cause, cause));
  }

  CollectionRequest nextStressRequest() {
    return new CollectionRequest(Cause.STRESS, stressCollections.getAndIncrement() % 2 == 1, true);
  }

  ExternalMemory external() {
    return external;
  }

  long stressBytes() {
    return stressBytes;
  }

  Collector collector() {
    return collector;
  }

  World world() {
    return world;
  }

  Roots roots() {
    return roots;
  }
}
