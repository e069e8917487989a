package dev.gleaner.tck;

import static dev.gleaner.api.ObjectLayout.NULL;

import dev.gleaner.api.Capability;
import dev.gleaner.api.Cause;
import dev.gleaner.api.CollectionRequest;
import dev.gleaner.api.Tail;
import dev.gleaner.binding.Heap;
import dev.gleaner.binding.Mutator;
import dev.gleaner.binding.RootPaths;
import dev.gleaner.binding.WeakTable;
import dev.gleaner.binding.WeakTable.Strength;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** One thread of a random run. It changes the heap and the model alike, and checks all it reads. */
final class RandomMutator {
  private static final int STACK_ROOTS = 16;
  private static final int GLOBAL_ROOTS = 16;
  private static final int MAX_PINS = 8;
  private static final int MAX_WEAK_ENTRIES = 48;
  private static final int MAX_REGIONS = 3;

  /** Its roots between attachments. The first stand in for its stack. */
  final List<ModelRoot> globals = new ArrayList<>();

  final Deque<ModelRoot> pins = new ArrayDeque<>();
  final List<ModelWeak> weakEntries = new ArrayList<>();

  private final RandomRun run;
  private final Heap heap;
  private final Random random;
  private final List<ModelRoot> roots = new ArrayList<>();
  private final Deque<PreservedChain> regions = new ArrayDeque<>();
  private long allowanceBytes;
  private boolean asksForCollections;

  RandomMutator(RandomRun run, long seed) {
    this.run = run;
    heap = run.heap;
    random = new Random(seed);
    for (int i = 0; i < STACK_ROOTS + GLOBAL_ROOTS; i++) {
      globals.add(new ModelRoot(heap.globals().add(NULL), false));
    }
  }

  /**
   * Takes a number of steps over several attachments.
   *
   * @param maxBytes the most to add to the graph
   * @param asks whether to ask for collections, which leaves few to be caused by allocation
   */
  void play(int steps, long maxBytes, boolean asks) {
    asksForCollections = asks;
    allowanceBytes = maxBytes;
    while (steps > 0) {
      try (Mutator mutator = new Mutator(heap)) {
        unpark(mutator);
        for (int stint = 1 + random.nextInt(steps); stint > 0; stint--, steps--) {
          step(mutator);
        }
        park(mutator);
      }
    }
  }

  private void unpark(Mutator mutator) {
    for (int i = 0; i < STACK_ROOTS; i++) {
      roots.add(new ModelRoot(mutator.push(NULL), heap.pinsStackRoots()));
      roots.get(i).set(globals.get(i).get(mutator));
      globals.get(i).set(null);
    }
    roots.addAll(globals.subList(STACK_ROOTS, globals.size()));
    roots.addAll(run.sharedRoots);
  }

  private void park(Mutator mutator) {
    while (!regions.isEmpty()) {
      closeRegion();
    }
    for (int i = 0; i < STACK_ROOTS; i++) {
      globals.get(i).set(roots.get(i).get(mutator));
    }
    roots.clear();
  }

  private void step(Mutator mutator) {
    int choice = random.nextInt(1000);
    if (choice < 300) {
      grow(mutator);
    } else if (choice < 500) {
      store(mutator, pick(mutator), random.nextInt(4) == 0 ? null : pick(mutator));
    } else if (choice < 600) {
      anyRoot().set(pick(mutator));
    } else if (choice < 680) {
      inspect(mutator);
    } else if (choice < 730) {
      copyElements(mutator);
    } else if (choice < 780) {
      useWeakTable(mutator);
    } else if (choice < 800) {
      usePins(mutator);
    } else if (choice < 820) {
      useRegions(mutator);
    } else if (choice < 830) {
      mutator.enterSafeRegion();
      mutator.leaveSafeRegion();
    } else if (choice < 832 && asksForCollections) {
      boolean full = random.nextInt(3) == 0;
      mutator.collect(new CollectionRequest(Cause.EXPLICIT, full, random.nextBoolean()));
    } else if (choice < 900) {
      mutator.poll();
    } else {
      for (int i = random.nextInt(16); i >= 0; i--) {
        allocate(mutator, anyObject());
      }
    }
  }

  private ModelRoot anyRoot() {
    return roots.get(random.nextInt(roots.size()));
  }

  /** Returns an object some way from a root, or null. */
  private @Nullable Held pick(Mutator mutator) {
    Held held = anyRoot().get(mutator);
    for (int hops = random.nextInt(8); hops > 0 && held != null; hops--) {
      int slots = held.object().slots.length;
      Held next = slots == 0 ? null : held.follow(mutator, random.nextInt(slots));
      held = next == null ? held : next;
    }
    return held;
  }

  private ModelObject anyObject() {
    Shape shape = run.shapes.get(random.nextInt(run.shapes.size()));
    int choice = random.nextInt(1000);
    int bound = choice < 850 ? 12 : choice < 980 ? 300 : choice < 999 ? 5_000 : 60_000;
    return run.newObject(shape, shape.tail == Tail.NONE ? 0 : random.nextInt(bound));
  }

  private static Held allocate(Mutator mutator, ModelObject object) {
    int ref =
        object.shape.tail == Tail.NONE
            ? mutator.allocate(object.shape.type)
            : mutator.allocate(object.shape.type, object.length);
    object.require(ref != NULL, "no room for it, although the heap is mostly garbage");
    object.initialize(mutator.address(ref));
    return new Held(object, ref);
  }

  private void grow(Mutator mutator) {
    ModelObject object = anyObject();
    if (object.bytes() > allowanceBytes) {
      return;
    }
    allowanceBytes -= object.bytes();
    Held fresh = allocate(mutator, object);
    for (int i = Math.min(object.slots.length, 3); i > 0; i--) {
      store(mutator, fresh, pick(mutator));
    }
    if (random.nextInt(4) == 0) {
      anyRoot().set(fresh);
    } else {
      store(mutator, pick(mutator), fresh);
    }
  }

  /** Stores a reference into some slot or, without one, null or an immediate. */
  private void store(Mutator mutator, @Nullable Held holder, @Nullable Held target) {
    if (holder == null || holder.object().slots.length == 0) {
      return;
    }
    int index = random.nextInt(holder.object().slots.length);
    int value = target != null ? target.ref() : Math.min(NULL, random.nextInt());
    Object model = target != null ? target.object() : value < 0 ? Integer.valueOf(value) : null;
    if (random.nextInt(8) == 0) {
      holder.exchange(mutator, index, model, value);
    } else {
      holder.write(mutator, index, model, value);
    }
  }

  private void inspect(Mutator mutator) {
    Held held = pick(mutator);
    if (held != null) {
      held.object().checkContents(mutator, held.ref());
      held.object().checkHash(mutator, held.ref());
    }
  }

  private @Nullable Held pickArray(Mutator mutator) {
    for (int tries = 0; tries < 8; tries++) {
      Held held = pick(mutator);
      if (held != null && held.object().shape.tail == Tail.REFERENCES) {
        return held;
      }
    }
    return null;
  }

  private void copyElements(Mutator mutator) {
    Held from = pickArray(mutator);
    Held to = random.nextInt(4) == 0 ? from : pickArray(mutator);
    if (from != null && to != null) {
      int count = random.nextInt(Math.min(from.object().length, to.object().length) + 1);
      from.copy(mutator, anyStart(from, count), to, anyStart(to, count), count);
    }
  }

  private int anyStart(Held array, int count) {
    return array.object().shape.fieldCount() + random.nextInt(array.object().length - count + 1);
  }

  private void useWeakTable(Mutator mutator) {
    WeakTable table = heap.weakTable();
    Held referent = pick(mutator);
    Held value = pick(mutator);
    int choice = random.nextInt(6);
    if (choice == 0 && referent != null) {
      run.addFinalizer(referent);
    } else if (choice == 1 && referent != null && value != null) {
      int handle = table.addEphemeron(referent.ref(), value.ref(), NULL);
      weakEntries.add(new ModelWeak(handle, Strength.WEAK, referent.object(), value.object()));
    } else if (choice <= 3 && referent != null) {
      Strength strength = Strength.values()[random.nextInt(Strength.values().length)];
      int handle = table.add(strength, referent.ref(), NULL, false);
      weakEntries.add(new ModelWeak(handle, strength, referent.object(), null));
    } else if (!weakEntries.isEmpty()) {
      ModelWeak entry = weakEntries.get(random.nextInt(weakEntries.size()));
      Held loaded = entry.value() == null ? entry.referent(mutator) : entry.value(mutator);
      if (loaded != null && entry.strength() != Strength.PHANTOM) {
        anyRoot().set(loaded);
      }
    }
    if (weakEntries.size() > MAX_WEAK_ENTRIES) {
      table.release(weakEntries.removeFirst().handle());
    }
  }

  private void usePins(Mutator mutator) {
    Held held = pick(mutator);
    if (held != null && heap.has(Capability.PINS)) {
      pins.addLast(new ModelRoot(mutator.pin(held.ref()), true));
      pins.getLast().set(held);
    }
    if (pins.size() > MAX_PINS) {
      unpinOldest(mutator);
    }
  }

  private void unpinOldest(Mutator mutator) {
    pins.getFirst().get(mutator);
    mutator.unpin(pins.removeFirst().slot());
  }

  private void useRegions(Mutator mutator) {
    if (!heap.has(Capability.PINS_TRANSITIVELY)) {
      return;
    }
    int choice = random.nextInt(16);
    if (choice == 0 && regions.size() < MAX_REGIONS) {
      regions.push(new PreservedChain(mutator, allocate(mutator, run.newLink())));
    } else if (choice <= 2 && !regions.isEmpty()) {
      closeRegion();
    } else if (!regions.isEmpty()) {
      Held link = allocate(mutator, run.newLink());
      regions.getFirst().extend(link, random.nextInt(4) == 0 ? pick(mutator) : null);
    }
  }

  /** A region that fails its last check stays a root, for the report. */
  private void closeRegion() {
    regions.getFirst().close();
    regions.pop();
  }

  void addRootsTo(RootPaths<ModelObject> paths) {
    regions.forEach(region -> paths.addRoot("a preserve region", region.first()));
    pins.forEach(root -> root.addTo(paths));
    roots.forEach(root -> root.addTo(paths));
    globals.forEach(root -> root.addTo(paths));
  }

  /** Lets go of everything. Call it between plays. */
  void dropAll(Mutator mutator) {
    globals.forEach(root -> root.set(null));
    while (!pins.isEmpty()) {
      unpinOldest(mutator);
    }
    weakEntries.forEach(entry -> heap.weakTable().release(entry.handle()));
    weakEntries.clear();
  }
}
