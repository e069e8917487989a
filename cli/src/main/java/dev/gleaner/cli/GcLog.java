package dev.gleaner.cli;

import dev.gleaner.api.Sizes;
import dev.gleaner.binding.Heap;
import dev.gleaner.binding.PauseEvent;
import java.io.PrintStream;
import java.util.Locale;

/** The lines of {@code -verbose:gc}, laid out like HotSpot's. */
final class GcLog {
  private static final double MEBIBYTE = 1 << 20;

  private GcLog() {}

  static void attach(Heap heap, PrintStream log) {
    log.println(
        "[0.000s][gc] Using " + heap.provider().name() + ", -Xmx" + Sizes.format(heap.maxBytes()));
    heap.addListener(event -> log.println(line(event)));
  }

  private static String line(PauseEvent event) {
    return String.format(
        Locale.ROOT,
        "[%.3fs][gc] GC(%d) Pause %s (%s) %.1fM->%.1fM(%.1fM) %.3fms",
        event.startNanos() / 1e9,
        event.index(),
        event.full() ? "Full" : "Minor",
        event.cause().name().toLowerCase(Locale.ROOT),
        event.before().usedBytes() / MEBIBYTE,
        event.after().usedBytes() / MEBIBYTE,
        event.after().committedBytes() / MEBIBYTE,
        event.pauseNanos() / 1e6);
  }
}
