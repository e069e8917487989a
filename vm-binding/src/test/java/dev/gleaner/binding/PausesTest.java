package dev.gleaner.binding;

import static dev.gleaner.api.ObjectLayout.NULL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gleaner.api.Capability;
import dev.gleaner.api.Cause;
import dev.gleaner.api.CollectionRequest;
import dev.gleaner.api.Memory;
import dev.gleaner.api.Tail;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class PausesTest extends OnToyHeap {
  private CompletableFuture<Void> spawn(Consumer<Mutator> body) {
    return CompletableFuture.runAsync(
        () -> {
          try (Mutator other = new Mutator(heap)) {
            body.accept(other);
          }
        },
        task -> Thread.ofPlatform().daemon().start(task));
  }

  @Test
  void noMutatorRunsDuringAPauseWhoeverAsksForIt() {
    AtomicInteger running = new AtomicInteger();
    toy.duringPause = () -> assertThat(running).hasValue(0);
    open();
    mutator.enterSafeRegion();
    List<CompletableFuture<Void>> threads = new ArrayList<>();
    for (int t = 0; t < 6; t++) {
      threads.add(
          spawn(
              other -> {
                for (int i = 0; i < 3_000; i++) {
                  running.incrementAndGet();
                  Thread.onSpinWait();
                  running.decrementAndGet();
                  if (i % 50 == 0) {
                    other.collect();
                  } else if (i % 2 == 0) {
                    other.poll();
                  } else {
                    other.enterSafeRegion();
                    other.leaveSafeRegion();
                  }
                }
              }));
    }
    threads.forEach(CompletableFuture::join);
    assertThat(heap.statistics().collections()).isBetween(60L, 360L);
  }

  @Test
  void aSpinningMutatorStopsAndKeepsItsInterrupt() {
    open();
    AtomicBoolean done = new AtomicBoolean();
    CompletableFuture<Void> attached = new CompletableFuture<>();
    CompletableFuture<Void> spinner =
        spawn(
            other -> {
              Thread.currentThread().interrupt();
              attached.complete(null);
              while (!done.get()) {
                if (other.isPauseRequested()) {
                  other.poll();
                }
              }
              assertThat(Thread.interrupted()).isTrue();
            });
    attached.join();
    mutator.collect();
    done.set(true);
    spinner.join();
    assertThat(heap.statistics().collections()).isOne();
  }

  @Test
  void stressAlternatesMinorAndFull() {
    options.stress(160);
    open();
    for (int i = 0; i < 35; i++) {
      mutator.allocate(pairType);
    }
    assertThat(toy.requests)
        .containsExactly(
            new CollectionRequest(Cause.STRESS, false, true),
            new CollectionRequest(Cause.STRESS, true, true),
            new CollectionRequest(Cause.STRESS, false, true));
  }

  @Test
  void listenersSeeEachPauseInOrder() {
    open();
    List<PauseEvent> events = new ArrayList<>();
    heap.addListener(events::add);
    heap.globals().add(pair(NULL, NULL));
    mutator.collect();
    mutator.collect();
    assertThat(events).extracting(PauseEvent::index).containsExactly(0L, 1L);
    PauseEvent last = events.getLast();
    assertThat(last.after().usedBytes() - last.before().usedBytes()).isEqualTo(16);
    assertThat(heap.statistics().pauseNanos())
        .isEqualTo(events.getFirst().pauseNanos() + last.pauseNanos());
  }

  @Test
  void aCollectorsExceptionFailsEveryMutator() {
    toy.duringPause =
        () -> {
          throw new IllegalStateException("broken");
        };
    open();
    assertThatThrownBy(mutator::collect)
        .isInstanceOf(HeapFailure.class)
        .hasMessage("collector 'toy' failed: java.lang.IllegalStateException: broken");
    assertThatThrownBy(mutator::poll).isInstanceOf(HeapFailure.class);
    assertThatThrownBy(spawn(_ -> {})::join).hasCauseInstanceOf(HeapFailure.class);
  }

  @Test
  void verificationNamesABadEdge() {
    options.verify(true);
    open();
    heap.globals().add(pair(NULL, 1 << 28));
    assertThatThrownBy(mutator::collect)
        .hasMessageContainingAll("before collection 0", "offset 12 of", "lies outside the heap");
  }

  @Test
  void verificationNoticesChangedContents() {
    options.verify(true);
    open();
    long root = heap.globals().add(pair(-1, NULL));
    toy.duringPause = () -> Memory.putInt(mutator.address(Memory.getInt(root)) + LEFT, -2);
    assertThatThrownBy(mutator::collect).hasMessage("collection 0 changed what the roots reach");
  }

  @Test
  void verificationLetsNativeCodeWriteToAnArrayOnlyWhileItIsHeld() {
    toy.capabilities = Set.of(Capability.PINS, Capability.PINS_TRANSITIVELY);
    options.verify(true);
    open();
    long root = heap.globals().add(mutator.allocate(heap.types().define(12, Tail.INTS), 4));
    toy.duringPause = () -> Memory.getAndAddInt(mutator.address(Memory.getInt(root)) + 12, 1);
    long pin = mutator.pin(Memory.getInt(root));
    mutator.collect();
    mutator.unpin(pin);
    int region = mutator.preserveBegin(Memory.getInt(root));
    mutator.collect();
    mutator.preserveEnd(region);
    assertThatThrownBy(mutator::collect).hasMessage("collection 2 changed what the roots reach");
  }

  @Test
  void aHeapClosesAfterItsMutatorsAndTakesNoMore() {
    open();
    assertThatThrownBy(heap::close).hasMessage("close every mutator before its heap");
    close();
    assertThatThrownBy(() -> new Mutator(heap)).hasMessage("the heap is closed");
  }
}
