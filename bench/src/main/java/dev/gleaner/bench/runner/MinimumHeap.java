package dev.gleaner.bench.runner;

import dev.gleaner.api.ConfigurationException;
import dev.gleaner.api.ObjectLayout;
import java.io.IOException;

/** A coarse search for the smallest heap in which a program runs. */
final class MinimumHeap {
  /** About how many runs a search takes. */
  static final int USUAL_TRIALS = 6;

  private static final long FIRST_GUESS = 64 << 20;
  private static final double TOLERANCE = 0.05;

  interface Trial {
    boolean runsIn(long heapBytes) throws IOException, InterruptedException;
  }

  private MinimumHeap() {}

  /** Returns a size that works, at most 5% or one step above one that does not. */
  static long search(String name, Trial trial) throws IOException, InterruptedException {
    long tooSmall = 0;
    long enough = FIRST_GUESS;
    while (!trial.runsIn(enough)) {
      if (enough >= ObjectLayout.ADDRESSABLE_BYTES) {
        throw new ConfigurationException(
            "'" + name + "' ran in no heap up to 16g; give sizes, as in --heaps=512m");
      }
      tooSmall = enough;
      enough *= 2;
    }
    while (enough - tooSmall > Math.max(HeapSize.STEP, enough * TOLERANCE)) {
      long middle = HeapSize.roundUp((tooSmall + enough) / 2.0);
      if (trial.runsIn(middle)) {
        enough = middle;
      } else {
        tooSmall = middle;
      }
    }
    return enough;
  }
}
