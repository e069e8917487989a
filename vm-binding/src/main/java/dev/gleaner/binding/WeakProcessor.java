package dev.gleaner.binding;

import static dev.gleaner.binding.WeakTable.FINALIZER;
import static dev.gleaner.binding.WeakTable.HOLDER;
import static dev.gleaner.binding.WeakTable.KIND;
import static dev.gleaner.binding.WeakTable.NOTIFIES;
import static dev.gleaner.binding.WeakTable.REFERENT;
import static dev.gleaner.binding.WeakTable.RELEASED;
import static dev.gleaner.binding.WeakTable.VALUE;

import dev.gleaner.api.Memory;
import dev.gleaner.api.WeakForwarder;
import dev.gleaner.api.WeakTracer;
import dev.gleaner.binding.WeakTable.Strength;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Settles a {@link WeakTable} for one trace. The order is the same on every collector: keep what
 * soft references and ephemerons retain, clear weak references, revive dead objects that have
 * finalizers, do the first two again for what was revived, and clear phantom references.
 */
final class WeakProcessor {
  /** Rounds of retention that are left to the collector before chains are followed here. */
  private static final int PLAIN_ROUNDS = 2;

  private final Heap heap;
  private final WeakTable table;
  private final IntList entries = new IntList();

  /** Entries that would keep something alive if their holder or key turned out to live. */
  private final IntList retainers = new IntList();

  private final IntList notified = new IntList();
  private final IntList finalizable = new IntList();
  private int rounds;
  private boolean revived;

  WeakProcessor(Heap heap, boolean full) {
    this.heap = heap;
    table = heap.weakTable();
    if (full) {
      entries.addAll(table.old);
      table.old.truncate(0);
    }
    entries.addAll(table.young);
    table.young.truncate(0);
    for (int i = 0; i < entries.size(); i++) {
      int entry = entries.get(i);
      if (table.get(entry, VALUE) > 0 || kind(entry) == Strength.SOFT.ordinal()) {
        retainers.add(entry);
      }
    }
  }

  /** See {@link Binding#decideWeak}. */
  boolean decide(WeakTracer tracer) {
    if (retain(tracer)) {
      return true;
    }
    clearDead(tracer, Strength.WEAK);
    if (!revived) {
      revived = true;
      if (reviveFinalizable(tracer)) {
        return true;
      }
    }
    clearDead(tracer, Strength.PHANTOM);
    for (int i = 0; i < entries.size(); i++) {
      if (!survives(tracer, entries.get(i), HOLDER)) {
        table.release(entries.get(i));
      }
    }
    return false;
  }

  private boolean retain(WeakTracer tracer) {
    IntList kept = new IntList();
    int undecided = 0;
    for (int i = 0; i < retainers.size(); i++) {
      int entry = retainers.get(i);
      int retained = retainedBy(tracer, entry);
      if (retained <= 0 || tracer.isLive(retained)) {
        continue;
      }
      if (survives(tracer, entry, HOLDER) && (isSoft(entry) || survives(tracer, entry, REFERENT))) {
        kept.add(retained);
      } else {
        retainers.set(undecided++, entry);
      }
    }
    retainers.truncate(undecided);
    if (!kept.isEmpty() && undecided > 0 && ++rounds > PLAIN_ROUNDS) {
      followChains(tracer, kept);
    }
    for (int i = 0; i < kept.size(); i++) {
      tracer.keepAlive(kept.get(i));
    }
    return !kept.isEmpty();
  }

  private int retainedBy(WeakTracer tracer, int entry) {
    boolean retainsReferent = isSoft(entry) && !tracer.clearsSoftReferences();
    return table.get(entry, retainsReferent ? REFERENT : VALUE);
  }

  /**
   * Adds to {@code kept} all that further rounds would. A chain of ephemerons gives up one link a
   * round, which is quadratic; walking the objects about to be kept finds the whole chain at once.
   */
  private void followChains(WeakTracer tracer, IntList kept) {
    Map<Integer, List<Integer>> awaiting = new HashMap<>();
    int[] missing = new int[retainers.size()];
    for (int i = 0; i < retainers.size(); i++) {
      int entry = retainers.get(i);
      for (int field : isSoft(entry) ? new int[] {HOLDER} : new int[] {HOLDER, REFERENT}) {
        if (!survives(tracer, entry, field)) {
          awaiting.computeIfAbsent(table.get(entry, field), _ -> new ArrayList<>(1)).add(i);
          missing[i]++;
        }
      }
    }
    ReferenceSet seen = new ReferenceSet();
    IntList work = new IntList();
    work.addAll(kept);
    while (!work.isEmpty()) {
      int ref = work.pop();
      if (ref <= 0 || tracer.isLive(ref) || !seen.add(ref)) {
        continue;
      }
      heap.types()
          .forEachSlot(heap.fastPaths().address(ref), slot -> work.add(Memory.getInt(slot)));
      for (int i : awaiting.getOrDefault(ref, List.of())) {
        if (--missing[i] == 0) {
          kept.add(retainedBy(tracer, retainers.get(i)));
          work.add(retainedBy(tracer, retainers.get(i)));
        }
      }
    }
  }

  /** Clears the references up to a strength whose holders live and whose referents do not. */
  private void clearDead(WeakTracer tracer, Strength upTo) {
    for (int i = 0; i < entries.size(); i++) {
      int entry = entries.get(i);
      if (kind(entry) <= upTo.ordinal()
          && !survives(tracer, entry, REFERENT)
          && survives(tracer, entry, HOLDER)) {
        table.clear(entry);
        if ((table.get(entry, KIND) & NOTIFIES) != 0) {
          notified.add(table.get(entry, HOLDER));
        }
      }
    }
  }

  private boolean reviveFinalizable(WeakTracer tracer) {
    // All deaths are noted before any revival, so that every finalizer of an object is queued.
    for (int i = entries.size() - 1; i >= 0; i--) {
      int entry = entries.get(i);
      if (kind(entry) == FINALIZER && !survives(tracer, entry, REFERENT)) {
        finalizable.add(table.get(entry, REFERENT));
        finalizable.add(table.get(entry, VALUE));
        table.release(entry);
      }
    }
    for (int i = 0; i < finalizable.size(); i++) {
      if (finalizable.get(i) > 0) {
        tracer.keepAlive(finalizable.get(i));
      }
    }
    return !finalizable.isEmpty();
  }

  /** See {@link Binding#forwardWeak}. */
  void forward(WeakForwarder forwarder) {
    // Once an entry stays young, later ones with a finalizer do too, to keep finalizers in order.
    boolean youngFinalizer = false;
    for (int i = 0; i < entries.size(); i++) {
      int entry = entries.get(i);
      if (kind(entry) == RELEASED) {
        table.free(entry);
        continue;
      }
      boolean tenured = true;
      for (int field = REFERENT; field <= HOLDER; field++) {
        int ref = forward(forwarder, table.get(entry, field));
        table.set(entry, field, ref);
        tenured &= ref <= 0 || forwarder.isTenured(ref);
      }
      if (kind(entry) == FINALIZER) {
        youngFinalizer |= !tenured;
        tenured = !youngFinalizer;
      }
      (tenured ? table.old : table.young).add(entry);
    }
    for (int i = 0; i < notified.size(); i++) {
      table.addCleared(forwarder.forward(notified.get(i)));
    }
    for (int i = 0; i < finalizable.size(); i += 2) {
      heap.finalizers()
          .add(forwarder.forward(finalizable.get(i)), forward(forwarder, finalizable.get(i + 1)));
    }
  }

  private static int forward(WeakForwarder forwarder, int ref) {
    return ref > 0 ? forwarder.forward(ref) : ref;
  }

  private int kind(int entry) {
    return table.get(entry, KIND) & ~NOTIFIES;
  }

  private boolean isSoft(int entry) {
    return kind(entry) == Strength.SOFT.ordinal();
  }

  private boolean survives(WeakTracer tracer, int entry, int field) {
    int ref = table.get(entry, field);
    return ref <= 0 || tracer.isLive(ref);
  }
}
