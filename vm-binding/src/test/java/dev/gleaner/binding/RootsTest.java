package dev.gleaner.binding;

import static dev.gleaner.api.ObjectLayout.NULL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gleaner.api.Capability;
import dev.gleaner.api.Memory;
import dev.gleaner.api.RootKind;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RootsTest extends OnToyHeap {
  private static final Set<Capability> PINNING =
      Set.of(Capability.PINS, Capability.PINS_TRANSITIVELY);

  @Test
  void eachRootIsReportedOnceAsItsKind() {
    toy.capabilities = PINNING;
    open();
    try (SlotStack own = new SlotStack()) {
      heap.addRoots(own);
      own.push(-1);
      heap.globals().add(-2);
      mutator.push(-3);
      mutator.pin(-4);
      mutator.preserveBegin(-5, -6);
      mutator.preserveEnd(mutator.preserveBegin(-7));
      mutator.collect();
    }
    assertThat(toy.roots.get(RootKind.MOVABLE)).containsExactlyInAnyOrder(-1, -2);
    assertThat(toy.roots.get(RootKind.PINNED)).containsExactlyInAnyOrder(-3, -4);
    assertThat(toy.roots.get(RootKind.TRANSITIVELY_PINNED))
        .containsOnlyOnce(-5, -6)
        .doesNotContain(-7);
  }

  @Test
  void withoutPinsTheShadowStackIsUpdated() {
    open();
    int pair = pair(-1, NULL);
    long slot = mutator.push(pair);
    long top = mutator.top();
    mutator.push(-2);
    mutator.setTop(top);
    mutator.collect();
    assertThat(heap.pinsStackRoots()).isFalse();
    assertThat(toy.roots.get(RootKind.MOVABLE)).containsExactly(pair);
    assertThat(Memory.getInt(slot)).isNotEqualTo(pair);
    assertThat(mutator.read(Memory.getInt(slot), LEFT)).isEqualTo(-1);
  }

  @Test
  void aMissingCapabilityIsRefusedByName() {
    open();
    assertThatThrownBy(() -> mutator.pin(NULL)).hasMessage("collector 'toy' cannot pin objects");
    assertThatThrownBy(mutator::preserveBegin)
        .hasMessage("collector 'toy' cannot preserve objects");
  }

  @Test
  void preserveRegionsCloseInnermostFirst() {
    toy.capabilities = PINNING;
    open();
    int outer = mutator.preserveBegin(NULL);
    int inner = mutator.preserveBegin(NULL);
    assertThatThrownBy(() -> mutator.preserveEnd(outer)).isInstanceOf(IllegalStateException.class);
    mutator.preserveEnd(inner);
    mutator.preserveEnd(outer);
    assertThatThrownBy(() -> mutator.preserveEnd(outer)).isInstanceOf(IllegalStateException.class);
  }

  @Test
  void noTwoRegionsShareAToken() {
    toy.capabilities = PINNING;
    open();
    Set<Integer> tokens = new HashSet<>();
    for (int i = 0; i < 10_000; i++) {
      try (Mutator other = i % 1000 == 0 ? new Mutator(heap) : null) {
        Mutator user = other == null ? mutator : other;
        int region = user.preserveBegin(NULL);
        assertThat(tokens.add(region)).isTrue();
        user.preserveEnd(region);
      }
    }
  }

  @Test
  void aFullPreserveStackRefusesARegionAndStaysUsable() {
    toy.capabilities = PINNING;
    open();
    int object = pair(NULL, pair(NULL, NULL));
    int region = mutator.preserveBegin(object);
    assertThatThrownBy(() -> mutator.preserveBegin(new int[1 << 20])).hasMessageContaining("full");
    assertThat(mutator.isHeldInPlace(mutator.read(object, RIGHT))).isTrue();
    mutator.preserveEnd(region);
    assertThat(mutator.isHeldInPlace(object)).isFalse();
  }

  @Test
  void releasedGlobalsAreReusedAndTheRestSurviveGrowth() {
    open();
    long first = heap.globals().add(-1);
    long released = heap.globals().add(-2);
    heap.globals().release(released);
    assertThat(heap.globals().add(-3)).isEqualTo(released);
    for (int i = 0; i < 10_000; i++) {
      heap.globals().add(-4);
    }
    mutator.collect();
    assertThat(Memory.getInt(first)).isEqualTo(-1);
    assertThat(toy.roots.get(RootKind.MOVABLE)).hasSize(10_002);
  }

  @Test
  void aFullShadowStackRefusesAPush() {
    open();
    assertThatThrownBy(
            () -> {
              for (int i = 0; i < 1 << 20; i++) {
                mutator.push(NULL);
              }
            })
        .hasMessage("the shadow stack is full");
    assertThat(mutator.isPastLimit(mutator.top())).isTrue();
    assertThat(mutator.mustStop(mutator.top())).isTrue();
  }
}
