package dev.gleaner.tck;

import static dev.gleaner.api.ObjectLayout.NULL;
import static dev.gleaner.tck.TestHeap.LEFT;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.gleaner.binding.WeakTable;
import dev.gleaner.binding.WeakTable.Strength;
import dev.gleaner.tck.TestHeap.Root;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Weak references, ephemerons and finalizers. */
public interface WeakChecks extends Checks {
  @Test
  default void aWeakReferenceFollowsItsReferentAndThenClears() {
    try (TestHeap h = open(options(8))) {
      WeakTable table = h.heap.weakTable();
      Root referent = h.root(h.node(1));
      int weak = table.add(Strength.WEAK, referent.get(), NULL, false);
      for (Runnable collection :
          new Runnable[] {h::collectMinor, h::collectMinor, h::collectFull}) {
        collection.run();
        h.assertRef(referent.get(), table.referent(h.mutator, weak), "a weak reference is stale");
      }
      referent.set(NULL);
      h.collectFull();
      h.assertRef(NULL, table.referent(h.mutator, weak), "a weak entry was not cleared");
    }
  }

  @Test
  default void aSoftReferenceGivesWayOnlyBeforeExhaustion() {
    try (TestHeap h = open(options(8))) {
      WeakTable table = h.heap.weakTable();
      int soft = table.add(Strength.SOFT, h.node(1), NULL, false);
      h.collectFull();
      assertEquals(1, h.value(table.referent(h.mutator, soft)));
      h.fill(h.root(NULL));
      h.assertRef(NULL, table.referent(h.mutator, soft), "a weak entry was not cleared");
    }
  }

  @Test
  default void weakReferencesClearBeforeFinalizersAndPhantomsAfter() {
    try (TestHeap h = open(options(8).verify(true))) {
      WeakTable table = h.heap.weakTable();
      Root list = h.root(NULL);
      h.prepend(list, 0);
      h.prepend(list, 1);
      int weak = table.add(Strength.WEAK, list.get(), NULL, false);
      int phantom = table.add(Strength.PHANTOM, list.get(), NULL, false);
      table.addFinalizer(list.get(), -1);
      h.collectMinor();
      table.addFinalizer(list.get(), -2);
      list.set(NULL);
      h.collectFull();
      h.assertRef(NULL, table.referent(h.mutator, weak), "a weak entry was not cleared");
      h.collectFull();
      assertEquals(1, h.value(table.referent(h.mutator, phantom)));

      List<Integer> actions = new ArrayList<>();
      h.heap
          .finalizers()
          .drain(
              (object, action) -> {
                assertEquals(0, h.value(h.mutator.read(object, LEFT)));
                actions.add(action);
              });
      assertEquals(List.of(-2, -1), actions);
      h.collectFull();
      h.assertRef(NULL, table.referent(h.mutator, phantom), "a weak entry was not cleared");
      assertEquals(0, h.heap.finalizers().backlog());
    }
  }

  @Test
  default void aLongEphemeronChainLivesUntilItsHeadIsDropped() {
    try (TestHeap h = open(options(32))) {
      int links = 100_000;
      WeakTable table = h.heap.weakTable();
      Root keys = h.root(h.array(links + 1));
      for (int i = 0; i <= links; i++) {
        h.setElement(keys, i, h.node(i));
      }
      List<Integer> order =
          IntStream.range(0, links).boxed().collect(Collectors.toCollection(ArrayList::new));
      Collections.shuffle(order, new Random(1));
      int[] handles = new int[links];
      for (int i : order) {
        handles[i] = table.addEphemeron(h.element(keys, i), h.element(keys, i + 1), NULL);
      }
      Root cycle = h.root(NULL);
      h.prepend(cycle, 0);
      h.prepend(cycle, 1);
      int selfish = table.addEphemeron(h.mutator.read(cycle.get(), LEFT), cycle.get(), NULL);
      cycle.set(NULL);
      Root head = h.root(h.element(keys, 0));
      keys.set(NULL);

      h.collectFull();
      h.assertRef(NULL, table.value(h.mutator, selfish), "a weak entry was not cleared");
      for (int i = 0; i < links; i++) {
        assertEquals(i + 1, h.value(table.value(h.mutator, handles[i])));
      }
      head.set(NULL);
      h.collectFull();
      for (int handle : handles) {
        h.assertRef(NULL, table.value(h.mutator, handle), "a weak entry was not cleared");
      }
    }
  }
}
