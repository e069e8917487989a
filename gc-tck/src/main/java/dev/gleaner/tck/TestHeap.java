package dev.gleaner.tck;

import static dev.gleaner.api.ObjectLayout.NULL;
import static dev.gleaner.api.ObjectLayout.SLOT_BYTES;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import dev.gleaner.api.Cause;
import dev.gleaner.api.CollectionRequest;
import dev.gleaner.api.CollectorProvider;
import dev.gleaner.api.CollectorStatistics;
import dev.gleaner.api.Memory;
import dev.gleaner.api.ObjectLayout;
import dev.gleaner.api.Tail;
import dev.gleaner.binding.Heap;
import dev.gleaner.binding.HeapOptions;
import dev.gleaner.binding.Mutator;
import java.util.Objects;

/**
 * A heap with one mutator and three types, for directed tests: nodes of two slots and a value,
 * reference arrays and byte arrays. Methods that allocate are safepoints, and fail the test if the
 * heap is exhausted.
 */
public final class TestHeap implements AutoCloseable {
  public static final int LEFT = 8;
  public static final int RIGHT = 12;
  public static final int NODE_BYTES = 24;

  /** The offset of an array's first element. */
  public static final int ELEMENTS = 16;

  private static final int VALUE = 16;

  public final Heap heap;
  public final Mutator mutator;
  public final int nodeType;
  public final int arrayType;
  public final int bytesType;

  /** A global root, whose object may move. */
  public record Root(long slot) {
    public int get() {
      return Memory.getInt(slot);
    }

    public void set(int ref) {
      Memory.putInt(slot, ref);
    }
  }

  public TestHeap(CollectorProvider provider, HeapOptions options) {
    heap = Heap.open(provider, options);
    nodeType = heap.types().define(NODE_BYTES, Tail.NONE, LEFT, RIGHT);
    arrayType = heap.types().define(ELEMENTS, Tail.REFERENCES);
    bytesType = heap.types().define(ELEMENTS, Tail.BYTES);
    mutator = new Mutator(heap);
  }

  public Root root(int ref) {
    return new Root(heap.globals().add(ref));
  }

  public int node(long value) {
    int node = found(mutator.allocate(nodeType));
    Memory.putLong(mutator.address(node) + VALUE, value);
    return node;
  }

  public int array(int length) {
    return found(mutator.allocate(arrayType, length));
  }

  public int bytes(int length) {
    return found(mutator.allocate(bytesType, length));
  }

  private static int found(int ref) {
    assertNotEquals(NULL, ref, "the heap is exhausted");
    return ref;
  }

  /** Returns a node's value, after checking that it is a node. */
  public long value(int node) {
    assertNotEquals(NULL, node, "a node is missing");
    if (ObjectLayout.typeAt(mutator.address(node)) != nodeType) {
      throw new AssertionError("a node was freed, or moved behind our back: " + describe(node));
    }
    return Memory.getLong(mutator.address(node) + VALUE);
  }

  /** Describes an object, and the path to it from a root. */
  public String describe(int ref) {
    return ref > 0 ? heap.describe(ref) : "null";
  }

  /** Checks that a reference is as it should be, and otherwise describes where it leads. */
  public void assertRef(int expected, int actual, String fault) {
    if (actual != expected) {
      String right = expected > 0 ? "%#x".formatted(mutator.address(expected)) : "null";
      throw new AssertionError(fault + ": expected " + right + ", but found " + describe(actual));
    }
  }

  public int element(Root array, int index) {
    return mutator.read(array.get(), ELEMENTS + (long) index * SLOT_BYTES);
  }

  public void setElement(Root array, int index, int ref) {
    mutator.write(array.get(), ELEMENTS + (long) index * SLOT_BYTES, ref);
  }

  /** Makes a new node the head of a list that is linked through {@link #LEFT}. */
  public void prepend(Root list, long value) {
    link(list, node(value));
  }

  /** Makes an object whose {@link #LEFT} is a slot the head of a list. */
  public void link(Root list, int head) {
    mutator.write(head, LEFT, list.get());
    list.set(head);
  }

  /** Prepends nodes until the heap is exhausted, and returns how many. */
  public int fill(Root list) {
    int count = 0;
    for (int node; (node = mutator.allocate(nodeType)) != NULL; count++) {
      link(list, node);
    }
    return count;
  }

  /** Checks that a list holds the values from {@code count - 1} down to zero. */
  public void assertCountsDown(Root list, int count) {
    int node = list.get();
    for (int i = count - 1; i >= 0; i--) {
      assertEquals(i, value(node));
      node = mutator.read(node, LEFT);
    }
    assertEquals(NULL, node);
  }

  /** Allocates garbage nodes, which overwrite whatever was wrongly freed. */
  public void churn(long bytes) {
    for (long i = 0; i < bytes / NODE_BYTES; i++) {
      node(-1);
    }
  }

  /** Asks for a minor collection that moves all it can. */
  public void collectMinor() {
    mutator.collect(new CollectionRequest(Cause.EXPLICIT, false, true));
  }

  /** Asks for a full collection that moves all it can. */
  public void collectFull() {
    mutator.collect(new CollectionRequest(Cause.EXPLICIT, true, true));
  }

  public long collections() {
    return heap.statistics().collections();
  }

  public CollectorStatistics statistics() {
    return heap.statistics().collector();
  }

  /** Returns one of the collector's own counters. */
  public long counter(String name) {
    return Objects.requireNonNull(statistics().counters().get(name), name);
  }

  @Override
  public void close() {
    mutator.close();
    heap.close();
  }
}
