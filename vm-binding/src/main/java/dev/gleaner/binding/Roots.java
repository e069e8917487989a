package dev.gleaner.binding;

import dev.gleaner.api.RootKind;
import dev.gleaner.api.RootVisitor;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Every strong root of a heap that its runtime controls, by kind. */
final class Roots {
  final RootTable globals = new RootTable();
  final RootTable pins = new RootTable();
  final List<RootSource> sources = new CopyOnWriteArrayList<>();
  final boolean pinsStacks;
  private final World world;

  Roots(World world, boolean pinsStacks) {
    this.world = world;
    this.pinsStacks = pinsStacks;
  }

  void scan(RootKind kind, RootVisitor visitor) {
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

  void close() {
    globals.close();
    pins.close();
  }
}
