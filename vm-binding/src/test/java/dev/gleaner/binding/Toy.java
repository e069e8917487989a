package dev.gleaner.binding;

import static dev.gleaner.api.ObjectLayout.NULL;

import dev.gleaner.api.Allocation;
import dev.gleaner.api.Binding;
import dev.gleaner.api.Capability;
import dev.gleaner.api.CollectionRequest;
import dev.gleaner.api.Collector;
import dev.gleaner.api.CollectorConfig;
import dev.gleaner.api.CollectorOption;
import dev.gleaner.api.CollectorProvider;
import dev.gleaner.api.CollectorStatistics;
import dev.gleaner.api.Memory;
import dev.gleaner.api.MutatorContext;
import dev.gleaner.api.MutatorThread;
import dev.gleaner.api.ObjectLayout;
import dev.gleaner.api.RootKind;
import dev.gleaner.api.WeakTracer;
import dev.gleaner.api.WriteBarrier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/**
 * A collector for testing the binding. It never reuses memory, collects only when asked, and then
 * copies every survivor. Tests set its fields before they open a heap, and read its logs after.
 */
final class Toy implements CollectorProvider {
  String name = "toy";
  String whyUnavailable;
  Set<Capability> capabilities = Set.of(Capability.MOVES);
  WriteBarrier barrier = new WriteBarrier.None();
  boolean clearsSoftReferences;
  Runnable duringPause = () -> {};

  CollectorConfig config;
  int weakRounds;
  final List<CollectionRequest> requests = new ArrayList<>();
  final Map<RootKind, List<Integer>> roots = new HashMap<>();

  /** For each call of a barrier: its name, and what the slot held at that moment. */
  final List<String> barriers = new ArrayList<>();

  @Override
  public int spiVersion() {
    return SPI_VERSION;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String description() {
    return "For tests";
  }

  @Override
  public Set<Capability> capabilities() {
    return capabilities;
  }

  @Override
  public List<CollectorOption> options() {
    return List.of(new CollectorOption("colour", "red", "any"));
  }

  @Override
  public Optional<String> whyUnavailable() {
    return Optional.ofNullable(whyUnavailable);
  }

  @Override
  public Collector create(CollectorConfig config, Binding binding) {
    this.config = config;
    return new Space(binding);
  }

  private final class Space implements Collector, WeakTracer {
    private final Binding binding;
    private final long base = Memory.allocateZeroed(config.maxBytes());
    private final Map<Integer, Integer> copies = new HashMap<>();
    private final Deque<Integer> unscanned = new ArrayDeque<>();
    private volatile long used = ObjectLayout.ALIGNMENT;

    Space(Binding binding) {
      this.binding = binding;
    }

    synchronized int allocate(long bytes) {
      long offset = used;
      if (offset + bytes > config.maxBytes()) {
        return NULL;
      }
      used = offset + bytes;
      return ObjectLayout.reference(0, offset);
    }

    void collect(MutatorThread thread, CollectionRequest request) {
      if (!binding.stopTheWorld(thread)) {
        return;
      }
      requests.add(request);
      copies.clear();
      for (RootKind kind : RootKind.values()) {
        roots.put(kind, new ArrayList<>());
        binding.scanRoots(
            kind,
            (first, count) -> {
              for (long slot = first; slot < first + 4L * count; slot += 4) {
                roots.get(kind).add(Memory.getInt(slot));
                update(slot);
              }
            });
      }
      do {
        weakRounds++;
        while (!unscanned.isEmpty()) {
          binding.types().forEachSlot(ObjectLayout.address(base, unscanned.pop()), this::update);
        }
      } while (binding.decideWeak(this));
      binding.forwardWeak(copies::get);
      duringPause.run();
      binding.resumeTheWorld(request.cause(), true);
    }

    private void update(long slot) {
      int ref = Memory.getInt(slot);
      if (ref > 0) {
        keepAlive(ref);
        Memory.putInt(slot, copies.get(ref));
      }
    }

    @Override
    public void keepAlive(int ref) {
      if (!isLive(ref)) {
        long object = ObjectLayout.address(base, ref);
        long bytes = binding.types().sizeAt(object);
        int copy = capabilities.contains(Capability.MOVES) ? allocate(bytes) : ref;
        Memory.copy(object, ObjectLayout.address(base, copy), bytes);
        copies.put(ref, copy);
        unscanned.push(copy);
      }
    }

    @Override
    public boolean isLive(int ref) {
      return copies.containsKey(ref);
    }

    @Override
    public boolean isFull() {
      return true;
    }

    @Override
    public boolean clearsSoftReferences() {
      return clearsSoftReferences;
    }

    @Override
    public long base() {
      return base;
    }

    @Override
    public Allocation allocation() {
      return new Allocation.Call();
    }

    @Override
    public WriteBarrier writeBarrier() {
      return barrier;
    }

    @Override
    public MutatorContext attach(MutatorThread thread) {
      return new Context(this, thread);
    }

    @Override
    public boolean contains(int ref) {
      return ObjectLayout.address(0, ref) < used;
    }

    @Override
    public CollectorStatistics statistics() {
      OptionalLong unknown = OptionalLong.empty();
      return new CollectorStatistics(used, used, used, used, unknown, unknown, Map.of());
    }

    @Override
    public void close() {
      Memory.free(base);
    }
  }

  private final class Context implements MutatorContext {
    private final Space space;
    private final MutatorThread thread;

    Context(Space space, MutatorThread thread) {
      this.space = space;
      this.thread = thread;
    }

    @Override
    public long allocator() {
      return 0;
    }

    @Override
    public int allocate(long bytes) {
      return space.allocate(bytes);
    }

    @Override
    public void collect(CollectionRequest request) {
      space.collect(thread, request);
    }

    @Override
    public void writeBarrier(int object, long slot, int value) {
      barriers.add("write " + Memory.getInt(slot));
    }

    @Override
    public void copyBarrier(int object, long from, long to, int count) {
      barriers.add("copy " + Memory.getInt(to));
    }

    @Override
    public void weakLoadBarrier(int referent) {
      barriers.add("load");
    }

    @Override
    public void detach() {}
  }
}
