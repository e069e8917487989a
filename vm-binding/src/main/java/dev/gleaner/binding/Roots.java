package dev.gleaner.binding;

import dev.gleaner.api.Memory;
import dev.gleaner.api.RootKind;
import dev.gleaner.api.RootVisitor;
import dev.gleaner.api.TypeTable;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

/** Every strong root of a heap that its runtime controls, by kind. */
final class Roots {
  final RootTable globals = new RootTable();
  final Pins pins = new Pins();
  final AtomicInteger preserveTokens = new AtomicInteger();

  final boolean pinsStacks;
  private final World world;
  private final Set<RootSource> sources = new LinkedHashSet<>();

  Roots(World world, boolean pinsStacks) {
    this.world = world;
    this.pinsStacks = pinsStacks;
  }

  synchronized void add(RootSource source) {
    sources.add(source);
  }

  synchronized void remove(RootSource source) {
    sources.remove(source);
  }

  synchronized void scan(RootKind kind, RootVisitor visitor) {
    for (Mutator mutator : world.mutators()) {
      if (kind == RootKind.TRANSITIVELY_PINNED) {
        mutator.preserved.scan(visitor);
      } else if (pinsStacks == (kind == RootKind.PINNED)) {
        mutator.scanShadowStack(visitor);
      }
    }
    if (kind == RootKind.PINNED) {
      pins.scan(visitor);
    } else if (kind == RootKind.MOVABLE) {
      globals.scan(visitor);
      for (RootSource source : sources) {
        source.scan(visitor);
      }
    }
  }

  /** Tells whether a pin or a preserve region holds an object in place. No safepoint. */
  boolean holdsInPlace(int object, TypeTable types, FastPaths paths) {
    if (pins.holds(object)) {
      return true;
    }
    IntList found = new IntList();
    world.addPreservedRoots(found);
    // Breadth first, since the object is mostly a root or right behind one.
    Set<Integer> seen = new HashSet<>();
    for (int compared = 0, scanned = 0; scanned < found.size(); scanned++) {
      while (compared < found.size()) {
        if (found.get(compared++) == object) {
          return true;
        }
      }
      int ref = found.get(scanned);
      if (ref > 0 && seen.add(ref)) {
        types.forEachSlot(paths.address(ref), slot -> found.add(Memory.getInt(slot)));
      }
    }
    return false;
  }

  void close() {
    globals.close();
    pins.close();
  }
}
