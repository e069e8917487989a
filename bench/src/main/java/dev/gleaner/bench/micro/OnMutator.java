package dev.gleaner.bench.micro;

import dev.gleaner.api.Memory;
import dev.gleaner.api.ObjectLayout;
import dev.gleaner.api.Tail;
import dev.gleaner.binding.Heap;
import dev.gleaner.binding.Mutator;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** A benchmark of the binding's raw API, with a type of 24-byte nodes and one of arrays. */
@SuppressWarnings("NullAway.Init")
public abstract class OnMutator extends OnHeap {
  static final int LEFT = 8;
  static final int RIGHT = 12;

  private static final int NODE_BYTES = 24;
  private static final int FIRST_ELEMENT = 12;

  Heap heap;
  Mutator mutator;
  int nodeType;
  int arrayType;

  /** A global root, and so one that does not pin. */
  private long root;

  @Setup
  public void attach() {
    heap = openHeap();
    mutator = new Mutator(heap);
    nodeType = heap.types().define(NODE_BYTES, Tail.NONE, LEFT, RIGHT);
    arrayType = heap.types().define(FIRST_ELEMENT, Tail.REFERENCES);
    root = heap.globals().add(ObjectLayout.NULL);
    prepare();
  }

  @TearDown
  public void detach() {
    mutator.close();
    heap.close();
  }

  /** Fills the heap, once it is open. */
  void prepare() {}

  final int root() {
    return Memory.getInt(root);
  }

  final void setRoot(int ref) {
    Memory.putInt(root, ref);
  }

  /** Makes the root an array of nodes, all old. */
  final void allocateOldNodes(int count) {
    setRoot(allocated(mutator.allocate(arrayType, count)));
    for (int i = 0; i < count; i++) {
      int node = allocated(mutator.allocate(nodeType));
      mutator.write(root(), element(i), node);
    }
    mutator.collect();
  }

  final int node(int index) {
    return mutator.read(root(), element(index));
  }

  static int allocated(int ref) {
    if (ref == ObjectLayout.NULL) {
      throw new IllegalStateException("the heap is exhausted");
    }
    return ref;
  }

  private static long element(int index) {
    return FIRST_ELEMENT + (long) index * ObjectLayout.SLOT_BYTES;
  }
}
