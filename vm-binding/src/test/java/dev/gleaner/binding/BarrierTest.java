package dev.gleaner.binding;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gleaner.api.Memory;
import dev.gleaner.api.ObjectLayout;
import dev.gleaner.api.Tail;
import dev.gleaner.api.WriteBarrier;
import dev.gleaner.api.WriteBarrier.Order;
import org.junit.jupiter.api.Test;

class BarrierTest extends OnToyHeap {
  private void storeInEveryWay() {
    int pair = mutator.allocate(pairType);
    mutator.write(pair, LEFT, -1);
    mutator.compareAndExchange(pair, LEFT, -9, -8);
    mutator.compareAndExchange(pair, LEFT, -1, -2);
    mutator.copy(pair, LEFT, pair, RIGHT, 1);
    mutator.copy(pair, LEFT, pair, RIGHT, 0);
  }

  @Test
  void aBarrierBeforeSeesTheOldValueAndEveryAttempt() {
    toy.barrier = new WriteBarrier.Call(Order.BEFORE);
    open();
    storeInEveryWay();
    assertThat(toy.barriers).containsExactly("write 0", "write -1", "write -1", "copy 0");
  }

  @Test
  void aBarrierAfterSeesTheNewValueAndOnlySuccesses() {
    toy.barrier = new WriteBarrier.Call(Order.AFTER);
    open();
    storeInEveryWay();
    assertThat(toy.barriers).containsExactly("write -1", "write -2", "copy -2");
  }

  @Test
  void aHeaderBitFilters() {
    toy.barrier = new WriteBarrier.HeaderLogBit(0x80, Order.AFTER);
    open();
    int pair = pair(-1, -2);
    long bits = mutator.address(pair) + ObjectLayout.COLLECTOR_BYTE_OFFSET;
    Memory.putByte(bits, (byte) 0x7F);
    mutator.write(pair, LEFT, -3);
    Memory.putByte(bits, (byte) 0x80);
    mutator.write(pair, LEFT, -4);
    assertThat(toy.barriers).containsExactly("write -4");
  }

  /** A table's address depends on the heap's, so these tests make their own fast paths. */
  private FastPaths pathsWith(WriteBarrier barrier, Order order) {
    return new FastPaths(heap.fastPaths().base(), 0, 0, null, false, barrier, order);
  }

  @Test
  void aSideBitFilters() {
    open();
    int logged = pair(0, 0);
    int unlogged = pair(0, 0);
    long table = Memory.allocateZeroed(16);
    long biased = table - (mutator.address(logged) >>> 6);
    long address = mutator.address(unlogged);
    Memory.putByte(biased + (address >>> 6), (byte) (1 << ((address >>> 3) & 7)));
    FastPaths paths = pathsWith(new WriteBarrier.SideLogBit(biased, Order.AFTER), Order.AFTER);
    paths.write(mutator, logged, mutator.address(logged) + LEFT, -1);
    paths.write(mutator, unlogged, address + LEFT, -2);
    Memory.free(table);
    assertThat(toy.barriers).containsExactly("write -2");
  }

  @Test
  void storesAndCopiesDirtyJustTheirCards() {
    open();
    int array = mutator.allocate(heap.types().define(16, Tail.REFERENCES), 200);
    long start = (mutator.address(array) + 16 + 63) & -64;
    long table = Memory.allocateZeroed(8);
    FastPaths paths = pathsWith(new WriteBarrier.Card(table - (start >>> 6), 6, (byte) 1), null);
    paths.write(mutator, array, start + 60, -1);
    paths.copy(mutator, array, start, start + 2 * 64 + 60, 17);
    paths.compareAndExchange(mutator, array, start + 5 * 64, -9, -1);
    paths.compareAndExchange(mutator, array, start + 6 * 64, 0, -1);
    assertThat(Memory.getBytes(table, 8)).containsExactly(1, 0, 1, 1, 0, 0, 1, 0);
    Memory.free(table);
  }
}
