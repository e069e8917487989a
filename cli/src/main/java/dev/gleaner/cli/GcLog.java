package dev.gleaner.cli;

import dev.gleaner.api.CollectorStatistics;
import dev.gleaner.api.Sizes;
import dev.gleaner.binding.Heap;
import dev.gleaner.binding.PauseDelay;
import dev.gleaner.binding.PauseEvent;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** The lines of {@code -verbose:gc}, laid out like HotSpot's. */
final class GcLog {
  private static final double KIBIBYTE = 1 << 10;
  private static final double MEBIBYTE = 1 << 20;

  private static final int MAX_FRAMES = 8;

  private GcLog() {}

  static void attach(Heap heap, PrintStream log) {
    log.println(
        "[0.000s][gc] Using " + heap.provider().name() + ", -Xmx" + Sizes.format(heap.maxBytes()));
    heap.addListener(event -> log.println(line(event) + pinned(event)));
    heap.addDelayListener(delay -> log.println(lines(delay)));
  }

  private static String lines(PauseDelay delay) {
    String prefix = String.format(Locale.ROOT, "[%.3fs][gc] ", delay.startNanos() / 1e9);
    List<String> lines = new ArrayList<>();
    lines.add(
        String.format(
            Locale.ROOT,
            "Thread \"%s\" has delayed a pause for %.0fms",
            delay.thread(),
            delay.waitedNanos() / 1e6));
    delay.stack().stream().limit(MAX_FRAMES).forEach(frame -> lines.add("    at " + frame));
    StringJoiner text = new StringJoiner("\n");
    lines.forEach(line -> text.add(prefix + Main.printable(line)));
    return text.toString();
  }

  private static String pinned(PauseEvent event) {
    long bytes =
        event.after().counters().getOrDefault(CollectorStatistics.BYTES_PINNED, 0L)
            - event.before().counters().getOrDefault(CollectorStatistics.BYTES_PINNED, 0L);
    return bytes == 0 ? "" : String.format(Locale.ROOT, " pinned %.1fK", bytes / KIBIBYTE);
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
