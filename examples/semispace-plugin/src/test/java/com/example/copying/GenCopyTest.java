package com.example.copying;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.gleaner.api.CollectorProvider;
import dev.gleaner.tck.CollectorConformance;
import dev.gleaner.tck.TestHeap;
import dev.gleaner.tck.TestHeap.Root;
import org.junit.jupiter.api.Test;

class GenCopyTest extends CollectorConformance {
  @Override
  public CollectorProvider provider() {
    return new GenCopyProvider();
  }

  @Test
  void anOldObjectIsRememberedOnceAndDoesNotMove() {
    try (TestHeap h = open(options(8))) {
      Root old = h.root(h.array(2));
      h.collectMinor();
      int before = old.get();
      h.setElement(old, 0, h.node(1));
      h.setElement(old, 1, h.node(2));
      h.collectMinor();
      assertEquals(1, h.counter("objectsRemembered"));
      h.assertRef(before, old.get(), "a minor collection moved an old object");
    }
  }
}
