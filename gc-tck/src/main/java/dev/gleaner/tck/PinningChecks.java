package dev.gleaner.tck;

import static dev.gleaner.api.ObjectLayout.NULL;
import static dev.gleaner.tck.TestHeap.ELEMENTS;
import static dev.gleaner.tck.TestHeap.LEFT;
import static dev.gleaner.tck.TestHeap.RIGHT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import dev.gleaner.api.Capability;
import dev.gleaner.api.Memory;
import dev.gleaner.binding.WeakTable;
import dev.gleaner.binding.WeakTable.Strength;
import dev.gleaner.tck.TestHeap.Root;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** What moves, and what must not. */
public interface PinningChecks extends Checks {
  /** Checks that a root's object moved if and only if the collector says that objects do. */
  private void assertMovedIfAble(TestHeap h, int before, Root root) {
    assertEquals(
        has(Capability.MOVES),
        root.get() != before,
        () -> "whether this free object moved: " + h.describe(root.get()));
  }

  @Test
  default void objectsMoveAsDeclaredAndKeepContentsIdentityAndHash() {
    try (TestHeap h = open(options(8).verify(true))) {
      // A sliding collector moves an object only when something before it has died.
      Root[] elders = {h.root(h.node(0)), h.root(h.node(0)), h.root(h.node(0))};
      Root node = h.root(h.node(42));
      Root alias = h.root(node.get());
      h.mutator.write(node.get(), RIGHT, node.get());
      int hash = h.mutator.identityHash(node.get());
      for (Root elder : elders) {
        elder.set(NULL);
        int before = node.get();
        h.collectFull();
        assertMovedIfAble(h, before, node);
        assertEquals(42, h.value(node.get()));
        h.assertRef(node.get(), alias.get(), "two roots disagree");
        h.assertRef(node.get(), h.mutator.read(node.get(), RIGHT), "a slot is stale");
        assertEquals(hash, h.mutator.identityHash(node.get()));
      }
    }
  }

  @Test
  default void aPinHoldsItsObjectAloneUntilTheLastUnpin() {
    assume(Capability.PINS);
    try (TestHeap h = open(options(8))) {
      Root child = h.root(h.node(1));
      Root parent = h.root(h.node(2));
      int pinned = parent.get();
      h.mutator.write(pinned, LEFT, child.get());
      long[] pins = {h.mutator.pin(pinned), h.mutator.pin(pinned)};
      for (long pin : pins) {
        int before = child.get();
        h.collectFull();
        h.assertRef(pinned, parent.get(), "a pinned object moved");
        assertMovedIfAble(h, before, child);
        h.assertRef(child.get(), h.mutator.read(pinned, LEFT), "a slot is stale");
        h.mutator.unpin(pin);
      }
      h.collectFull();
      assertMovedIfAble(h, pinned, parent);
    }
  }

  @Test
  default void aDeepShadowStackKeepsAllItsObjects() {
    try (TestHeap h = open(options(32))) {
      int[] refs = new int[200_000];
      long[] slots = new long[refs.length];
      for (int i = 0; i < refs.length; i++) {
        refs[i] = h.node(i);
        slots[i] = h.mutator.push(refs[i]);
      }
      h.collectMinor();
      h.collectFull();
      for (int i = 0; i < refs.length; i++) {
        assertEquals(i, h.value(h.heap.pinsStackRoots() ? refs[i] : Memory.getInt(slots[i])));
      }
    }
  }

  @Test
  default void aMinorCollectionLeavesPreservedYoungObjectsInPlace() {
    assume(Capability.PINS_TRANSITIVELY);
    try (TestHeap h = open(options(8))) {
      Root b = h.root(h.node(2));
      Root a = h.root(h.node(1));
      Root control = h.root(h.node(3));
      int[] before = {a.get(), b.get(), control.get()};
      h.mutator.write(a.get(), LEFT, b.get());
      int region = h.mutator.preserveBegin(a.get());
      h.collectMinor();
      h.assertRef(before[0], a.get(), "a preserved object moved");
      h.assertRef(before[1], b.get(), "a preserved object's child moved");
      assertMovedIfAble(h, before[2], control);
      h.mutator.preserveEnd(region);
    }
  }

  @Test
  default void aYoungObjectBehindOldPreservedOnesStaysInPlace() {
    assume(Capability.PINS_TRANSITIVELY);
    try (TestHeap h = open(options(8).verify(true))) {
      Root a = h.root(NULL);
      h.prepend(a, 0);
      h.prepend(a, 1);
      h.collectFull();
      int region = h.mutator.preserveBegin(a.get());
      int b = h.mutator.read(a.get(), LEFT);
      Root control = h.root(h.node(3));
      int c = h.node(2);
      h.mutator.write(b, RIGHT, c);
      for (Runnable collection : new Runnable[] {h::collectMinor, h::collectFull}) {
        int before = control.get();
        collection.run();
        h.assertRef(c, h.mutator.read(b, RIGHT), "an object in a preserved closure moved");
        assertEquals(2, h.value(c));
        assertMovedIfAble(h, before, control);
      }
      h.mutator.preserveEnd(region);
    }
  }

  @Test
  default void pinsAndForwardingDoNotOutliveTheirObjects() {
    assume(Capability.PINS);
    try (TestHeap h = open(options(8))) {
      int count = 5_000;
      Root survivors = h.root(NULL);
      long[] pins = new long[count];
      for (int i = 0; i < count; i++) {
        pins[i] = h.mutator.pin(h.node(-1));
        h.prepend(survivors, i);
      }
      h.collectMinor();
      for (long pin : pins) {
        h.mutator.unpin(pin);
      }
      h.collectFull();

      WeakTable table = h.heap.weakTable();
      Root nodes = h.root(h.array(count));
      int[] handles = new int[count];
      for (int i = 0; i < count; i++) {
        h.setElement(nodes, i, h.node(i));
        handles[i] = table.add(Strength.WEAK, h.element(nodes, i), NULL, false);
      }
      int[] before = new int[count];
      for (int i = 0; i < count; i++) {
        before[i] = h.element(nodes, i);
      }
      h.collectMinor();
      for (int i = 0; i < count; i++) {
        h.assertRef(
            h.element(nodes, i),
            table.referent(h.mutator, handles[i]),
            "a weak reference is stale");
        assertEquals(i, h.value(h.element(nodes, i)));
        assertEquals(has(Capability.MOVES), h.element(nodes, i) != before[i]);
      }
      h.assertCountsDown(survivors, count);
    }
  }

  @Test
  default void aPreservedArrayKnownOnlyByItsAddressIsKept() {
    assume(Capability.PINS_TRANSITIVELY);
    try (TestHeap h = open(options(8))) {
      byte[] content = new byte[1_000];
      new Random(1).nextBytes(content);
      int array = h.bytes(content.length);
      long data = h.mutator.address(array) + ELEMENTS;
      Memory.putBytes(data, content, content.length);
      int weak = h.heap.weakTable().add(Strength.WEAK, array, NULL, false);
      int region = h.mutator.preserveBegin(array);
      h.collectFull();
      h.churn(32 << 20);
      assertArrayEquals(content, Memory.getBytes(data, content.length));
      assertNotEquals(NULL, h.heap.weakTable().referent(h.mutator, weak));
      h.mutator.preserveEnd(region);
      h.collectFull();
      h.assertRef(
          NULL, h.heap.weakTable().referent(h.mutator, weak), "a weak entry was not cleared");
    }
  }
}
