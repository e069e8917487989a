package dev.gleaner.binding;

import static dev.gleaner.api.ObjectLayout.SLOT_BYTES;

import dev.gleaner.api.Collector;
import dev.gleaner.api.Memory;
import dev.gleaner.api.ObjectLayout;
import dev.gleaner.api.RootKind;
import dev.gleaner.api.RootVisitor;
import dev.gleaner.api.TypeTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** One walk of everything reachable, with the world stopped, that names each bad edge. */
final class HeapVerifier {
  private static final int MAX_REPORTED = 10;

  private final Heap heap;
  private final TypeTable types;
  private final Collector collector;
  private final long base;
  private final String moment;
  private final ReferenceSet seen = new ReferenceSet();
  private final ReferenceSet pinned = new ReferenceSet();
  private final IntList work = new IntList();
  private final List<String> faults = new ArrayList<>();
  private final LongConsumer visitSlot = this::visitSlot;
  private long badEdges;
  private long digest;

  private String rootName = "";
  private long holder;
  private long undigested;
  private boolean preserving;

  HeapVerifier(Heap heap, String moment) {
    this.heap = heap;
    this.moment = moment;
    types = heap.types();
    collector = heap.collector();
    base = collector.base();
  }

  /**
   * Returns a digest of the shape and content of what the runtime's roots reach, and of the
   * addresses that they pin. No collection may change it.
   *
   * @throws HeapFailure if an edge leads to no object
   */
  long verify() {
    heap.roots().scan(RootKind.PINNED, this::notePinned);
    for (RootKind kind : RootKind.values()) {
      rootName = nameOf(kind);
      preserving = kind == RootKind.TRANSITIVELY_PINNED;
      heap.roots().scan(kind, (first, count) -> visitRoots(first, count, kind != RootKind.MOVABLE));
    }
    long strongDigest = digest;
    rootName = "a queue of the binding";
    RootVisitor queued = (first, count) -> visitRoots(first, count, false);
    heap.weakTable().scanCleared(queued);
    heap.finalizers().scan(queued);
    rootName = "a weak reference";
    heap.weakTable().forEachReference(this::visitRoot);
    if (badEdges > 0) {
      String summary = "the heap has " + badEdges + " bad edges " + moment + ":\n  ";
      throw heap.fail(new HeapFailure(summary + String.join("\n  ", faults), null));
    }
    return strongDigest;
  }

  private static String nameOf(RootKind kind) {
    return "a " + kind.name().toLowerCase(Locale.ROOT).replace('_', ' ') + " root";
  }

  /** Describes how a root leads to a reference, which need not be sound. */
  String pathTo(int ref) {
    RootPaths<Integer> paths = new RootPaths<>();
    for (RootKind kind : RootKind.values()) {
      heap.roots()
          .scan(
              kind,
              (first, count) -> {
                for (long i = 0; i < count; i++) {
                  paths.addRoot(nameOf(kind), Memory.getInt(first + i * SLOT_BYTES));
                }
              });
    }
    return paths.to(ref, this::forEachEdge, this::describe);
  }

  private void forEachEdge(int ref, BiConsumer<String, Integer> edge) {
    if (ref > 0 && faultOf(ref) == null) {
      long object = ObjectLayout.address(base, ref);
      types.forEachSlot(
          object, slot -> edge.accept("offset " + (slot - object), Memory.getInt(slot)));
    }
  }

  /** Returns an object's address, and its type or what is wrong with it. */
  String describe(int ref) {
    long object = ObjectLayout.address(base, ref);
    String fault = faultOf(ref);
    return "%#x (%s)"
        .formatted(object, fault != null ? fault : "type " + ObjectLayout.typeAt(object));
  }

  private void notePinned(long first, int count) {
    for (long i = 0; i < count; i++) {
      int ref = Memory.getInt(first + i * SLOT_BYTES);
      if (ref > 0) {
        pinned.add(ref);
      }
    }
  }

  private void visitRoots(long first, int count, boolean stays) {
    for (long slot = first; slot < first + (long) count * SLOT_BYTES; slot += SLOT_BYTES) {
      mix(stays ? Memory.getInt(slot) : 0);
      visitRoot(Memory.getInt(slot));
    }
  }

  private void visitRoot(int ref) {
    holder = 0;
    visitEdge(0, ref);
    while (!work.isEmpty()) {
      int next = work.pop();
      holder = ObjectLayout.address(base, next);
      mix(Memory.getLong(holder) << Byte.SIZE);
      undigested = holder + ObjectLayout.HEADER_BYTES;
      types.forEachSlot(holder, visitSlot);
      // Native code may write to the elements of an array that is held in place, also in a pause.
      boolean lent = preserving || pinned.contains(next);
      digestUpTo(
          holder + (lent ? types.fixedBytes(ObjectLayout.typeAt(holder)) : types.sizeAt(holder)));
    }
  }

  private void visitSlot(long slot) {
    digestUpTo(slot);
    undigested += SLOT_BYTES;
    visitEdge(slot, Memory.getInt(slot));
  }

  private void digestUpTo(long end) {
    for (; undigested < end; undigested += Integer.BYTES) {
      mix(Memory.getInt(undigested));
    }
  }

  private void visitEdge(long slot, int ref) {
    if (ref <= 0) {
      mix(ref);
      return;
    }
    String fault = faultOf(ref);
    if (fault != null) {
      report(slot, ref, fault);
    } else if (seen.add(ref)) {
      mix(1);
      work.add(ref);
    }
  }

  private @Nullable String faultOf(int ref) {
    if (!collector.contains(ref)) {
      return "lies outside the heap's objects";
    }
    long object = ObjectLayout.address(base, ref);
    int type = ObjectLayout.typeAt(object);
    if (!types.isDefined(type)) {
      return Memory.getInt(object) == ObjectLayout.POISON ? "was freed or moved" : "has no type";
    }
    if (types.elementBytes(type) != 0) {
      long last = ref + types.sizeAt(object) / ObjectLayout.ALIGNMENT - 1;
      if (ObjectLayout.lengthAt(object) < 0
          || last > Integer.MAX_VALUE
          || !collector.contains((int) last)) {
        return "has an impossible length";
      }
    }
    return null;
  }

  private void report(long slot, int ref, String fault) {
    if (badEdges++ < MAX_REPORTED) {
      String source =
          holder == 0
              ? rootName
              : "offset %d of %#x (type %d, reached from %s)"
                  .formatted(slot - holder, holder, ObjectLayout.typeAt(holder), rootName);
      faults.add(
          "%s points to %#x, which %s".formatted(source, ObjectLayout.address(base, ref), fault));
      if (badEdges == 1 && holder != 0) {
        faults.add("  " + pathTo(ObjectLayout.reference(base, holder)));
      }
    }
  }

  private void mix(long value) {
    digest = (Long.rotateLeft(digest, 5) ^ value) * 0x9E3779B97F4A7C15L;
  }
}
