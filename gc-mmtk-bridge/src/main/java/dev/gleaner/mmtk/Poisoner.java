package dev.gleaner.mmtk;

import static dev.gleaner.api.ObjectLayout.ALIGNMENT;

import dev.gleaner.api.Memory;
import dev.gleaner.api.ObjectLayout;
import dev.gleaner.api.TypeTable;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Poisons what collections free, in a heap that is verified. MMTk does not tell what it frees, so
 * this keeps a list of all objects, and asks after each.
 *
 * <p>An <em>extent</em> is a first reference in the high half of a long, and an end in the low.
 */
final class Poisoner {
  private final TypeTable types;
  private final long base;
  private final Plan plan;
  private IntStream.Builder objects = IntStream.builder();
  private IntStream.Builder survivors = IntStream.builder();
  private LongStream.Builder vacated = LongStream.builder();
  private LongStream.Builder occupied = LongStream.builder();

  Poisoner(TypeTable types, long base, Plan plan) {
    this.types = types;
    this.base = base;
    this.plan = plan;
  }

  synchronized void allocated(int ref) {
    objects.add(ref);
  }

  /** Call this when the trace is complete, before a sliding plan reuses its marks. */
  synchronized void findDead() {
    for (int ref : objects.build().toArray()) {
      if (Native.SURVIVES.call(ref) != 0) {
        survivors.add(ref);
      } else {
        vacated.add(extent(ref, ref + wordsAt(ref)));
      }
    }
    objects = IntStream.builder();
  }

  /** Call this when the new addresses are known. */
  synchronized void findMoved() {
    int gapWords = plan == Plan.MARK_COMPACT ? 1 : 0;
    for (int ref : survivors.build().toArray()) {
      int moved = (int) Native.FORWARD.call(ref);
      // A copy has overwritten its original's header, and a slide has yet to happen.
      int words = wordsAt(plan.slides() ? ref : moved);
      objects.add(moved);
      if (moved != ref) {
        vacated.add(extent(ref, ref + words));
        occupied.add(extent(moved - gapWords, moved + words));
      }
    }
    survivors = IntStream.builder();
  }

  /** Poisons the vacated memory into which no survivor has slid. */
  synchronized void poison() {
    long[] free = vacated.build().toArray();
    long[] taken = occupied.build().toArray();
    vacated = LongStream.builder();
    occupied = LongStream.builder();
    Arrays.sort(free);
    Arrays.sort(taken);
    int next = 0;
    for (long extent : free) {
      for (int ref = start(extent), end = (int) extent; ref < end; ) {
        if (next < taken.length && (int) taken[next] <= ref) {
          next++;
        } else if (next < taken.length && start(taken[next]) <= ref) {
          ref = (int) taken[next];
        } else {
          int stop = next < taken.length ? Math.min(end, start(taken[next])) : end;
          long bytes = (long) (stop - ref) * ALIGNMENT;
          Memory.fill(ObjectLayout.address(base, ref), bytes, ObjectLayout.POISON);
          ref = stop;
        }
      }
    }
  }

  private int wordsAt(int ref) {
    return (int) (types.sizeAt(ObjectLayout.address(base, ref)) / ALIGNMENT);
  }

  private static long extent(int start, int end) {
    return (long) start << Integer.SIZE | end;
  }

  private static int start(long extent) {
    return (int) (extent >>> Integer.SIZE);
  }
}
