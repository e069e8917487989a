package dev.gleaner.tck;

import static dev.gleaner.api.ObjectLayout.NULL;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.gleaner.api.CollectorProvider;
import dev.gleaner.api.Tail;
import dev.gleaner.binding.Heap;
import dev.gleaner.binding.HeapOptions;
import dev.gleaner.binding.Mutator;
import dev.gleaner.binding.RootPaths;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Random mutators on one heap, checked against a model. They play in rounds, and after each a
 * census compares everything that can still be reached.
 */
public final class RandomRun {
  static final String SEED_PROPERTY = "gleaner.tck.seed";

  private static final int SHARED_ROOTS = 8;

  /** The graph is dropped past this fraction of the heap, and grows by no more in a round. */
  private static final int LIVE_DIVISOR = 12;

  final Heap heap;
  final List<Shape> shapes;
  final List<ModelRoot> sharedRoots = new ArrayList<>();

  private final Shape link;
  private final List<RandomMutator> players = new ArrayList<>();
  private final AtomicInteger ids = new AtomicInteger();

  /** The objects with a finalizer yet to run, by the immediate that is its action. */
  private final Map<Integer, ModelObject> finalizable = new ConcurrentHashMap<>();

  private RandomRun(Heap heap, long seed, int threads) {
    this.heap = heap;
    Random random = new Random(seed);
    shapes = Shape.assortment(heap.types(), random);
    link = new Shape(heap.types(), 24, Tail.NONE, 8, 12);
    try (var _ = new Mutator(heap)) {
      for (int i = 0; i < SHARED_ROOTS; i++) {
        sharedRoots.add(new ModelRoot(heap.globals().add(NULL), false));
      }
      for (int i = 0; i < threads; i++) {
        players.add(new RandomMutator(this, random.nextLong()));
      }
    }
  }

  /**
   * Opens a heap, and has each of {@code threads} threads take {@code steps} steps in each round.
   *
   * @return how many collections there were
   * @throws AssertionError naming the seed, if the collector goes wrong
   */
  public static long check(
      CollectorProvider provider,
      HeapOptions options,
      long seed,
      int threads,
      int rounds,
      int steps) {
    try (Heap heap = Heap.open(provider, options)) {
      RandomRun run = new RandomRun(heap, seed, threads);
      try {
        for (int round = 0; round < rounds; round++) {
          run.play(steps, round % 4 == 3);
          run.takeCensus();
        }
        return heap.statistics().collections();
      } catch (RuntimeException | Error e) {
        Throwable fault = e instanceof CompletionException ? e.getCause() : e;
        String report = fault instanceof ModelFault f ? run.report(f) : String.valueOf(fault);
        throw new AssertionError("with seed " + seed + ", " + report, fault);
      }
    }
  }

  private String report(ModelFault fault) {
    RootPaths<ModelObject> paths = new RootPaths<>();
    players.forEach(player -> player.addRootsTo(paths));
    sharedRoots.forEach(root -> root.addTo(paths));
    String path = paths.to(fault.object, ModelObject::forEachEdge, object -> "object " + object.id);
    return fault.getMessage() + "\n  " + path;
  }

  static long seed() {
    return Long.parseLong(System.getProperty(SEED_PROPERTY, "1"));
  }

  ModelObject newObject(Shape shape, int length) {
    return new ModelObject(ids.incrementAndGet(), shape, length);
  }

  ModelObject newLink() {
    return newObject(link, 0);
  }

  void addFinalizer(Held held) {
    int action = -ids.incrementAndGet();
    finalizable.put(action, held.object());
    heap.weakTable().addFinalizer(held.ref(), action);
  }

  private void play(int steps, boolean asks) {
    long allowance = heap.maxBytes() / LIVE_DIVISOR / players.size();
    Executor threadEach = task -> Thread.ofPlatform().daemon().start(task);
    CompletableFuture.allOf(
            players.stream()
                .map(
                    p ->
                        CompletableFuture.runAsync(
                            () -> p.play(steps, allowance, asks), threadEach))
                .toArray(CompletableFuture<?>[]::new))
        .join();
  }

  private void takeCensus() {
    try (Mutator mutator = new Mutator(heap)) {
      Census census = new Census(mutator);
      List<ModelWeak> weakEntries = new ArrayList<>();
      sharedRoots.forEach(root -> census.visit(root.get(mutator)));
      for (RandomMutator player : players) {
        player.globals.forEach(root -> census.visit(root.get(mutator)));
        player.pins.forEach(root -> census.visit(root.get(mutator)));
        weakEntries.addAll(player.weakEntries);
      }
      checkReachableReferents(mutator, census, weakEntries);
      checkFinalizers(census);
      for (ModelWeak entry : weakEntries) {
        census.visit(entry.referent(mutator));
        census.visit(entry.value(mutator));
      }
      long peak = heap.statistics().collector().peakCommittedBytes();
      assertTrue(peak <= heap.maxBytes(), "committed " + peak + " bytes, past the limit");
      if (census.bytes() > heap.maxBytes() / LIVE_DIVISOR) {
        sharedRoots.forEach(root -> root.set(null));
        players.forEach(player -> player.dropAll(mutator));
      }
    }
  }

  /** Checks that nothing reachable was given up, and adds what ephemerons keep to the census. */
  private static void checkReachableReferents(
      Mutator mutator, Census census, List<ModelWeak> entries) {
    long before;
    do {
      before = census.bytes();
      for (ModelWeak entry : entries) {
        if (census.hasSeen(entry.referent())) {
          entry.referent().require(entry.referent(mutator) != null, "given up while reachable");
          census.visit(entry.value(mutator));
        }
      }
    } while (census.bytes() > before);
  }

  private void checkFinalizers(Census census) {
    List<Held> finalized = new ArrayList<>();
    heap.finalizers()
        .drain(
            (ref, action) -> {
              ModelObject object = finalizable.remove(action);
              assertNotNull(object, "a finalizer was queued twice");
              finalized.add(new Held(Objects.requireNonNull(object), ref));
            });
    for (Held held : finalized) {
      held.object().require(!census.hasSeen(held.object()), "finalized while reachable");
    }
    finalized.forEach(census::visit);
  }
}
