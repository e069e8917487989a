package dev.gleaner.binding;

import static dev.gleaner.api.ObjectLayout.NULL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gleaner.api.Memory;
import dev.gleaner.binding.WeakTable.Strength;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class WeakTableTest extends OnToyHeap {
  private WeakTable table;

  @BeforeEach
  void openVerified() {
    options.verify(true);
    open();
    table = heap.weakTable();
  }

  /** Drains the finalizers, and returns what the left slot of each action holds. */
  private List<Integer> finalized() {
    List<Integer> marks = new ArrayList<>();
    heap.finalizers().drain((_, action) -> marks.add(mutator.read(action, LEFT)));
    return marks;
  }

  @Test
  void aLiveHolderIsNotifiedOnceAndADeadOneNever() {
    long holder = heap.globals().add(pair(-1, NULL));
    table.add(Strength.WEAK, pair(NULL, NULL), Memory.getInt(holder), true);
    table.add(Strength.WEAK, pair(NULL, NULL), pair(-2, NULL), true);
    mutator.collect();
    mutator.collect();
    assertThat(table.pollCleared()).isEqualTo(Memory.getInt(holder));
    assertThat(table.hasCleared()).isFalse();
  }

  @Test
  void anEntryEndsWithItsHolderAndRetainsNothingMore() {
    int referent = pair(NULL, NULL);
    int soft = table.add(Strength.SOFT, referent, pair(NULL, NULL), false);
    int weak = table.add(Strength.WEAK, referent, NULL, false);
    mutator.collect();
    assertThat(table.referent(mutator, weak)).isEqualTo(NULL);
    assertThat(table.add(Strength.WEAK, NULL, NULL, false)).as("a reused handle").isEqualTo(soft);
  }

  @Test
  void aSoftReferenceShieldsWeakOnesUntilMemoryIsShort() {
    int referent = pair(-1, NULL);
    int soft = table.add(Strength.SOFT, referent, NULL, false);
    int weak = table.add(Strength.WEAK, referent, NULL, false);
    mutator.collect();
    assertThat(mutator.read(table.referent(mutator, weak), LEFT)).isEqualTo(-1);
    assertThat(toy.barriers).containsExactly("load");
    toy.clearsSoftReferences = true;
    mutator.collect();
    assertThat(table.refersTo(soft, NULL) && table.refersTo(weak, NULL)).isTrue();
  }

  @Test
  void aWeakReferenceFoundThroughAFinalizableObjectIsSettledAfterItsRevival() {
    int revived = pair(-1, NULL);
    int holder = pair(NULL, NULL);
    int toRevived = table.add(Strength.WEAK, revived, holder, false);
    int toDead = table.add(Strength.WEAK, pair(NULL, NULL), holder, false);
    table.addFinalizer(pair(holder, revived), NULL);
    mutator.collect();
    assertThat(mutator.read(table.referent(mutator, toRevived), LEFT)).isEqualTo(-1);
    assertThat(table.referent(mutator, toDead)).isEqualTo(NULL);
  }

  @Test
  void anActionIsKeptAliveButDoesNotKeepItsObject() {
    long root = heap.globals().add(pair(NULL, NULL));
    table.addFinalizer(Memory.getInt(root), pair(-1, Memory.getInt(root)));
    table.addFinalizer(Memory.getInt(root), pair(-2, NULL));
    mutator.collect();
    assertThat(finalized()).isEmpty();
    heap.globals().release(root);
    mutator.collect();
    assertThat(finalized()).containsExactly(-2, -1);
    mutator.collect();
    assertThat(finalized()).isEmpty();
    assertThat(heap.statistics().finalizersRun()).isEqualTo(2);
  }

  @Test
  void aBacklogWaitsForTheLastDeferralAndSurvivesCollections() {
    FinalizerQueue queue = heap.finalizers();
    for (int i = 1; i <= 5; i++) {
      table.addFinalizer(pair(NULL, NULL), pair(-i, NULL));
    }
    mutator.collect();
    queue.drain((_, _) -> mutator.beginDeferral());
    mutator.beginDeferral();
    mutator.collect();
    mutator.endDeferral();
    assertThat(finalized()).isEmpty();
    mutator.endDeferral();
    assertThat(finalized()).containsExactly(-4, -3, -2, -1);
    assertThatThrownBy(mutator::endDeferral).isInstanceOf(IllegalStateException.class);
  }

  @Test
  void yieldingDeferralsThatAlwaysOverlapStarveNoBacklog() throws Exception {
    FinalizerQueue queue = heap.finalizers();
    try (ExecutorService first = Executors.newSingleThreadExecutor();
        ExecutorService second = Executors.newSingleThreadExecutor()) {
      first.submit(queue::beginYieldingDeferral).get();
      table.addFinalizer(pair(NULL, NULL), pair(-1, NULL));
      mutator.collect();
      second.submit(queue::beginYieldingDeferral).get();
      assertThat(finalized()).isEmpty();

      first.submit(queue::endYieldingDeferral).get();
      first.submit(queue::beginYieldingDeferral).get();
      assertThat(second.submit(queue::isReady).get()).isFalse();
      assertThat(finalized()).containsExactly(-1);
    }
  }

  @Test
  void aFinalizerThatDrainsStartsNoOther() {
    table.addFinalizer(pair(NULL, NULL), pair(-1, NULL));
    table.addFinalizer(pair(NULL, NULL), pair(-2, NULL));
    mutator.collect();
    heap.finalizers().drain((_, _) -> assertThat(finalized()).isEmpty());
    assertThat(heap.statistics().finalizersRun()).isEqualTo(2);
  }

  @Test
  void anEphemeronChainTakesFewRounds() {
    int key = pair(-1, NULL);
    int last = table.addEphemeron(key, pair(-2, NULL), NULL);
    for (int i = 0; i < 5_000; i++) {
      int value = pair(NULL, key);
      key = pair(NULL, NULL);
      table.addEphemeron(key, value, NULL);
    }
    heap.globals().add(key);
    mutator.collect();
    assertThat(mutator.read(table.value(mutator, last), LEFT)).isEqualTo(-2);
    assertThat(toy.weakRounds).isLessThan(8);
  }
}
