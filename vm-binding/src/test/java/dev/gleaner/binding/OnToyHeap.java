package dev.gleaner.binding;

import dev.gleaner.api.Tail;
import org.junit.jupiter.api.AfterEach;

/** A test with a heap of {@link Toy}, a mutator, and a type of two slots. */
abstract class OnToyHeap {
  static final int LEFT = 8;
  static final int RIGHT = 12;

  final Toy toy = new Toy();
  final HeapOptions options = new HeapOptions().maxBytes(4 << 20);
  Heap heap;
  Mutator mutator;
  int pairType;

  void open() {
    heap = Heap.open(toy, options);
    pairType = heap.types().define(16, Tail.NONE, LEFT, RIGHT);
    mutator = new Mutator(heap);
  }

  int pair(int left, int right) {
    int pair = mutator.allocate(pairType);
    mutator.write(pair, LEFT, left);
    mutator.write(pair, RIGHT, right);
    return pair;
  }

  @AfterEach
  void close() {
    if (heap != null) {
      mutator.close();
      heap.close();
    }
  }
}
