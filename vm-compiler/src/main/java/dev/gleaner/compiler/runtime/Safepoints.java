package dev.gleaner.compiler.runtime;

import dev.gleaner.api.Memory;
import dev.gleaner.api.ObjectLayout;
import dev.gleaner.binding.FastPaths;
import dev.gleaner.binding.Mutator;
import dev.gleaner.compiler.host.CodeLoader;
import dev.gleaner.compiler.host.SlowPaths;
import dev.gleaner.compiler.host.Trap;
import dev.gleaner.compiler.ir.Storage;

/**
 * Roots, polls and allocation, for compiled code. A fast path returns zero or false when its slow
 * path must run; the slow path takes the same arguments, and the top above the stored roots.
 *
 * <p>Each {@link CodeLoader} has a copy of this class, so its heap's allocator is a constant.
 */
public final class Safepoints {
  private static final FastPaths PATHS = CodeLoader.of(Safepoints.class).fastPaths();

  private Safepoints() {}

  public static void storeRoot(Mutator mutator, long top, int offset, int reference) {
    Memory.putInt(mutator.slotAt(top) + offset, reference);
  }

  public static int loadRoot(Mutator mutator, long top, int offset) {
    return Memory.getInt(mutator.slotAt(top) + offset);
  }

  public static boolean enter(Mutator mutator, long top) {
    return !mutator.mustStop(top);
  }

  public static void enterSlowly(Mutator mutator, long top) {
    SlowPaths.enter(mutator, top);
  }

  public static boolean checkStack(Mutator mutator, long top) {
    return !mutator.isPastLimit(top);
  }

  public static void checkStackSlowly(Mutator unusedMutator, long unusedTop) {
    throw Trap.stackOverflow();
  }

  public static boolean poll(Mutator mutator) {
    return !mutator.isPauseRequested();
  }

  public static void pollSlowly(Mutator mutator, long top) {
    SlowPaths.poll(mutator, top);
  }

  public static int bump(Mutator mutator, int type, int bytes) {
    return PATHS.tryAllocate(mutator, type, 0, bytes);
  }

  public static int bumpSlowly(Mutator mutator, long top, int type, int unusedBytes) {
    return SlowPaths.allocate(mutator, top, type, 0);
  }

  public static int cell(Mutator mutator, int type, int pairOffset, int bytes) {
    return PATHS.tryAllocate(mutator, type, pairOffset, bytes);
  }

  public static int cellSlowly(
      Mutator mutator, long top, int type, int unusedPair, int unusedBytes) {
    return SlowPaths.allocate(mutator, top, type, 0);
  }

  /** Allocates an object for which the collector has no inline path. */
  public static int allocate(Mutator mutator, long top, int type) {
    return SlowPaths.allocate(mutator, top, type, 0);
  }

  public static int array(Mutator mutator, int length, int type, int elementBytes) {
    // A negative length comes out too large for the inline path.
    long bytes =
        (elementBytes == Long.BYTES ? Storage.WIDE_ELEMENTS : Storage.ELEMENTS)
            + (length & 0xFFFFFFFFL) * elementBytes
            + (ObjectLayout.ALIGNMENT - 1);
    return PATHS.tryAllocateArray(mutator, type, bytes & -ObjectLayout.ALIGNMENT, length);
  }

  public static int arraySlowly(Mutator mutator, long top, int length, int type, int unusedBytes) {
    return SlowPaths.allocate(mutator, top, type, length);
  }
}
