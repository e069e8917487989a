package dev.gleaner.api;

/**
 * The inline part of the barrier on stores of references into objects, as data. The slow paths are
 * in {@link MutatorContext}.
 *
 * <p>Two kinds of store have no barrier: into a root, and into a <em>fresh</em> object, whose
 * mutator has passed no safepoint since allocating it. So a new object, large ones too, must be
 * young, or be marked already if marking is concurrent.
 */
public sealed interface WriteBarrier {
  /** When a slow path runs, relative to the store. Snapshot barriers need {@link #BEFORE}. */
  enum Order {
    BEFORE,
    /** The slow path may be skipped when the value stored is no reference. */
    AFTER
  }

  record None() implements WriteBarrier {}

  /** Takes the slow path when the written object's collector byte has a bit of {@code mask} set. */
  record HeaderLogBit(int mask, Order order) implements WriteBarrier {}

  /**
   * Takes the slow path when, for the written object's address {@code a}, bit {@code (a >> 3) & 7}
   * of the byte at {@code table + (a >> 6)} is set.
   */
  record SideLogBit(long table, Order order) implements WriteBarrier {}

  /**
   * After a store to the address {@code a}, sets the byte at {@code table + (a >> shift)} to {@code
   * dirty}. It has no slow path.
   */
  record Card(long table, int shift, byte dirty) implements WriteBarrier {}

  /** Always takes the slow path. */
  record Call(Order order) implements WriteBarrier {}
}
