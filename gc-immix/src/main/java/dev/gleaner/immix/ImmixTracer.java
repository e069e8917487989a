package dev.gleaner.immix;

import static dev.gleaner.immix.LineSpace.LINE_BYTES;
import static dev.gleaner.immix.LineSpace.LINE_SHIFT;

import dev.gleaner.toolkit.CopyingTracer;
import dev.gleaner.toolkit.Header;

/** Marks survivors and their lines in place, or evacuates those that the policy has chosen. */
final class ImmixTracer extends CopyingTracer {
  private static final int RECENT_LINES = 256;

  private final LineSpace lines;
  private final EvacuationPolicy policy;

  /** The lines that copies last came from, to estimate how many they would have kept in use. */
  private final int[] recentLines = new int[RECENT_LINES];

  private long sparedBytes;
  private boolean parallel;
  private boolean movesYoung;
  private boolean movesOld;

  ImmixTracer(Immix collector, LineSpace lines, EvacuationPolicy policy) {
    super(collector);
    this.lines = lines;
    this.policy = policy;
  }

  @Override
  protected void beginPhase(boolean moving, boolean parallel) {
    this.parallel = parallel;
    movesYoung = moving && policy.movesYoung(parallel);
    movesOld = moving && policy.movesOld();
  }

  @Override
  protected int visit(int ref, long object, long header) {
    int bytes = sizeOf(object, header);
    if ((movesYoung && Header.isYoung(header)) || (movesOld && policy.isSource(object))) {
      return move(ref, object, header, bytes);
    }
    mark(ref, object, header);
    settle(object, bytes);
    return ref;
  }

  private int move(int ref, long object, long header, int bytes) {
    int survivor = evacuate(ref, object, header, bytes);
    if (survivor != ref) {
      int line = (int) (object >>> LINE_SHIFT);
      if (recentLines[line & (RECENT_LINES - 1)] != line) {
        recentLines[line & (RECENT_LINES - 1)] = line;
        sparedBytes += Math.max(LINE_BYTES, bytes);
      }
      sparedBytes -= bytes;
    } else if (isOutOfRoom() && !parallel) {
      // With others at work, one of them might still be copying what this one would mark.
      movesYoung = false;
      movesOld = false;
    }
    return survivor;
  }

  @Override
  protected void settle(long object, int bytes) {
    lines.markLines(object, bytes);
    tally(object, bytes);
  }

  @Override
  protected void finish() {
    policy.addSpared(sparedBytes);
    sparedBytes = 0;
  }
}
