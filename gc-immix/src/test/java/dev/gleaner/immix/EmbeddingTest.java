package dev.gleaner.immix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gleaner.api.Cause;
import dev.gleaner.api.CollectionRequest;
import dev.gleaner.api.Tail;
import dev.gleaner.binding.FinalizerMode;
import dev.gleaner.binding.HeapOptions;
import dev.gleaner.binding.WeakTable;
import dev.gleaner.embed.Field;
import dev.gleaner.embed.Global;
import dev.gleaner.embed.HeapExhaustedException;
import dev.gleaner.embed.HeapThread;
import dev.gleaner.embed.Hold;
import dev.gleaner.embed.ManagedHeap;
import dev.gleaner.embed.ObjectType;
import dev.gleaner.embed.Scope;
import dev.gleaner.embed.Value;
import dev.gleaner.embed.ValueStack;
import dev.gleaner.embed.Weak;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The memory-safe API, on a collector that moves all that it may. */
@Timeout(60)
class EmbeddingTest {
  private ManagedHeap heap;
  private HeapThread thread;
  private ObjectType cell;
  private ObjectType bytes;
  private ObjectType vector;
  private Field next;

  private static ManagedHeap newHeap(FinalizerMode mode) {
    HeapOptions options = new HeapOptions().maxBytes(8 << 20).verify(true).reloadRoots(true);
    return ManagedHeap.open(ManagedHeap.select("immix"), options, mode);
  }

  private void open(FinalizerMode mode) {
    heap = newHeap(mode);
    cell =
        heap.type("Cell")
            .fields(Field.Kind.INT, "count")
            .fields(Field.Kind.LONG, "wide")
            .fields(Field.Kind.DOUBLE, "real")
            .fields(Field.Kind.VALUE, "next")
            .define();
    next = cell.field("next");
    bytes = heap.type("Bytes").tail(Tail.BYTES).define();
    vector = heap.type("Vector").fields(Field.Kind.LONG, "tag").tail(Tail.REFERENCES).define();
    thread = heap.attach();
  }

  @BeforeEach
  void open() {
    open(FinalizerMode.THREAD);
  }

  @AfterEach
  void close() {
    thread.close();
    heap.close();
  }

  private void moveAll() {
    thread.raw().collect(new CollectionRequest(Cause.EXPLICIT, true, true));
  }

  private void onAnotherThread(Runnable action) {
    try (var _ = thread.safeRegion()) {
      CompletableFuture.runAsync(action, task -> new Thread(task).start()).join();
    }
  }

  private static void assertRefused(Class<?> type, String words, Runnable action) {
    assertThatThrownBy(action::run).isInstanceOf(type).hasMessageContaining(words);
  }

  @Test
  void fieldsElementsAndHashesSurviveMoving() {
    Value object = thread.allocate(cell);
    object.setInt(cell.field("count"), -7);
    object.setLong(cell.field("wide"), Long.MIN_VALUE);
    object.setDouble(cell.field("real"), 2.5);
    Value array = thread.allocate(vector, 4);
    array.setLong(vector.field("tag"), 9);
    array.set(0, object);
    array.set(1, Value.of(Value.MIN_IMMEDIATE));
    array.copyTo(0, array, 2, 2);
    assertThat(object.compareAndSet(next, Value.NULL, array)).isTrue();
    assertThat(object.compareAndSet(next, Value.NULL, object)).isFalse();
    int hash = object.identityHash();
    int before = thread.toRaw(object);

    moveAll();

    assertThat(thread.toRaw(object)).isNotEqualTo(before);
    Value found = object.get(next).get(2);
    assertThat(found.isSame(object)).isTrue();
    assertThat(found.identityHash()).isEqualTo(hash);
    assertThat(found.getInt(cell.field("count"))).isEqualTo(-7);
    assertThat(found.getLong(cell.field("wide"))).isEqualTo(Long.MIN_VALUE);
    assertThat(found.getDouble(cell.field("real"))).isEqualTo(2.5);
    assertThat(array.get(3).asInt()).isEqualTo(Value.MIN_IMMEDIATE);
    assertThat(array.getLong(vector.field("tag"))).isEqualTo(9);
  }

  @Test
  void aStaleValueIsRefusedAndAScopeMayHandOneOn() {
    Scope outer = thread.scope();
    Scope inner = thread.scope();
    Value stale = thread.allocate(cell);
    assertRefused(IllegalStateException.class, "innermost first", outer::close);
    Value kept = inner.closeWith(stale);
    assertRefused(IllegalStateException.class, "stale", () -> stale.get(next));
    assertRefused(IllegalStateException.class, "stale", () -> kept.set(next, stale));
    assertThat(kept.type()).isSameAs(cell);
  }

  @Test
  void aWrongTypeOrIndexIsRefused() {
    Value object = thread.allocate(cell);
    Value array = thread.allocate(bytes, 3);
    assertRefused(
        IllegalArgumentException.class, "Bytes has no field Cell.next", () -> array.get(next));
    assertRefused(IllegalArgumentException.class, "VALUE, not INT", () -> object.setInt(next, 1));
    assertRefused(IllegalArgumentException.class, "no tail of LONGS", () -> array.getLong(0));
    assertRefused(IllegalArgumentException.class, "no tail", object::length);
    assertRefused(IllegalArgumentException.class, "null is no object", () -> Value.NULL.get(next));
    assertRefused(IllegalArgumentException.class, "needs a length", () -> thread.allocate(bytes));
    assertRefused(IllegalArgumentException.class, "negative", () -> thread.allocate(bytes, -1));
    assertRefused(IllegalArgumentException.class, "31 bits", () -> Value.of(1 << 30));
    assertRefused(IndexOutOfBoundsException.class, "3", () -> array.getByte(3));
    assertRefused(IndexOutOfBoundsException.class, "3", () -> array.setBytes(2, new byte[2]));
    assertRefused(IndexOutOfBoundsException.class, "3", () -> array.copyTo(0, array, 1, 3));
  }

  @Test
  void aWrongHeapIsRefused() {
    Value own = thread.allocate(cell);
    try (ManagedHeap other = newHeap(FinalizerMode.THREAD);
        HeapThread there = other.attach()) {
      Value foreign = there.allocate(other.type("Cell").fields(Field.Kind.VALUE, "next").define());
      assertRefused(IllegalArgumentException.class, "another heap", () -> own.set(next, foreign));
      assertRefused(IllegalArgumentException.class, "another heap", () -> foreign.get(next));
      assertRefused(IllegalArgumentException.class, "another heap", () -> there.allocate(cell));
      assertRefused(IllegalArgumentException.class, "another heap", () -> there.global(own));
    }
  }

  @Test
  void onlyGlobalsAndStacksCrossThreads() {
    Value object = thread.allocate(cell);
    Global global = thread.global(object);
    ValueStack stack = thread.stack();
    stack.push(object);
    onAnotherThread(
        () -> {
          assertRefused(
              IllegalStateException.class, "belongs to the thread", () -> object.get(next));
          assertRefused(IllegalStateException.class, "not attached", global::get);
          try (HeapThread other = heap.attach()) {
            other.collect();
            global.get().set(next, stack.pop());
          }
        });
    assertThat(object.get(next).isSame(object)).isTrue();
    assertRefused(IndexOutOfBoundsException.class, "0", stack::pop);
    global.close();
    assertRefused(IllegalStateException.class, "closed", global::get);
    assertRefused(IllegalStateException.class, "attached to the heap already", heap::attach);
  }

  @Test
  void theHeapIsOutOfBoundsInASafeRegionAndOnceClosed() {
    Value object = thread.allocate(cell);
    Global global = thread.global(object);
    try (var _ = thread.safeRegion()) {
      assertRefused(IllegalStateException.class, "safe region", () -> object.get(next));
      assertRefused(IllegalStateException.class, "safe region", () -> thread.allocate(cell));
    }
    assertRefused(IllegalStateException.class, "close every HeapThread", heap::close);
    close();
    assertRefused(IllegalStateException.class, "detached", () -> object.get(next));
    assertRefused(IllegalStateException.class, "heap is closed", global::get);
    assertRefused(IllegalStateException.class, "heap is closed", heap::attach);
    assertRefused(IllegalStateException.class, "heap is closed", () -> heap.type("Late").define());
    global.close();
  }

  @Test
  void aThreadThatEndsWithoutDetachingBlocksNoCollection() {
    ManagedHeap abandoned = newHeap(FinalizerMode.THREAD);
    onAnotherThread(abandoned::attach);
    try (HeapThread survivor = abandoned.attach()) {
      survivor.collect();
    }
    assertThat(abandoned.statistics().collections()).isEqualTo(1);
  }

  @Test
  void aViewStaysPutUntilItsRegionCloses() {
    Value object = thread.allocate(cell);
    Value array = thread.allocate(bytes, 3);
    object.set(next, array);
    MemorySegment view;
    try (Hold hold = thread.preserve(object)) {
      view = hold.view(array);
      object.set(next, Value.NULL);
      moveAll();
      view.set(ValueLayout.JAVA_BYTE, 2, (byte) 5);
      assertThat(array.getBytes()).containsExactly(0, 0, 5);
      assertRefused(IndexOutOfBoundsException.class, "", () -> view.get(ValueLayout.JAVA_BYTE, 3));
      assertRefused(
          IllegalArgumentException.class,
          "references",
          () -> hold.view(thread.allocate(vector, 1)));
    }
    assertRefused(IllegalStateException.class, "closed", () -> view.get(ValueLayout.JAVA_BYTE, 0));

    MemorySegment leaked = thread.pin(array).view(array);
    thread.close();
    assertRefused(
        IllegalStateException.class, "closed", () -> leaked.get(ValueLayout.JAVA_BYTE, 0));
  }

  @Test
  void anEphemeronKeepsItsValueAsLongAsItsKeyLives() {
    Weak entry;
    Weak value;
    try (var _ = thread.scope()) {
      Value key = thread.allocate(cell);
      try (var _ = thread.scope()) {
        Value held = thread.allocate(cell);
        held.set(next, key);
        entry = thread.ephemeron(key, held);
        value = thread.weak(held, WeakTable.Strength.WEAK);
      }
      moveAll();
      assertThat(entry.value().isSame(value.get())).isTrue();
      assertThat(value.get().get(next).isSame(entry.get())).isTrue();
    }
    thread.collect();
    assertThat(entry.value().isNull()).isTrue();
    assertThat(value.isCleared()).isTrue();
  }

  @ParameterizedTest
  @EnumSource(FinalizerMode.class)
  void finalizersWaitForDeferralsAndMayRevive(FinalizerMode mode) {
    close();
    open(mode);
    Global revived = thread.global(Value.NULL);
    AtomicReference<Thread> runner = new AtomicReference<>();
    try (var _ = thread.deferFinalizers()) {
      try (var _ = thread.scope()) {
        thread.onFinalize(
            thread.allocate(cell),
            object -> {
              heap.thread().scope();
              object.set(next, heap.thread().allocate(bytes, 2));
              runner.set(Thread.currentThread());
              revived.set(object);
            });
      }
      moveAll();
      thread.runFinalizers();
      assertThat(revived.get().isNull()).isTrue();
    }
    thread.runFinalizers();
    assertThat(revived.get().get(next).length()).isEqualTo(2);
    assertThat(runner.get() == Thread.currentThread()).isEqualTo(mode == FinalizerMode.MUTATOR);
  }

  @Test
  void externalMemoryCallsForCollectionsThatBoundIt() {
    close();
    open(FinalizerMode.MUTATOR);
    long most = 0;
    for (int i = 0; i < 1000; i++) {
      try (var _ = thread.scope()) {
        thread.onFinalize(thread.allocate(cell), _ -> thread.addExternalBytes(-1 << 20));
        thread.addExternalBytes(1 << 20);
      }
      most = Math.max(most, heap.raw().externalBytes());
    }
    assertThat(most).isBetween(4L << 20, 16L << 20);
  }

  @Test
  void exhaustionIsAnExceptionAfterWhichTheHeapGoesOn() {
    try (ValueStack stack = thread.stack()) {
      assertRefused(
          HeapExhaustedException.class,
          "no room for a Bytes in a heap of 8m",
          () -> {
            while (true) {
              try (var _ = thread.scope()) {
                stack.push(thread.allocate(bytes, 50_000));
              }
            }
          });
      stack.truncate(1);
      assertThat(thread.allocate(bytes, 4 << 20).length()).isEqualTo(4 << 20);
    }
  }
}
