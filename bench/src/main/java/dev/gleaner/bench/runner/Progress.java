package dev.gleaner.bench.runner;

import dev.gleaner.bench.report.Text;
import java.io.Console;
import java.io.PrintStream;
import org.jspecify.annotations.Nullable;

/** A bar that is redrawn on a terminal, and elsewhere a line for each run. */
final class Progress {
  private static final int BAR_WIDTH = 20;
  private static final int LINE_WIDTH = 79;
  private static final String CLEAR_LINE = "\r\033[K";

  private final PrintStream out = System.err;
  private final boolean terminal = isTerminal(System.console());
  private final double guessedSeconds;
  private final long start = System.nanoTime();
  private int total;
  private int done;

  /** {@code guessedSeconds} stands for a run's time until some have been timed. */
  Progress(int total, double guessedSeconds) {
    this.total = total;
    this.guessedSeconds = guessedSeconds;
  }

  private static boolean isTerminal(@Nullable Console console) {
    return console != null && console.isTerminal();
  }

  static String duration(double seconds) {
    return seconds < 90 ? Math.round(seconds) + " s" : Math.round(seconds / 60) + " min";
  }

  /** Shows that a run begins. */
  void begin(String what) {
    total = Math.max(total, done + 1);
    double each = ((System.nanoTime() - start) / 1e9 + guessedSeconds) / (done + 1);
    int filled = BAR_WIDTH * done / total;
    String line =
        "[%s%s] %d/%d, %s left: %s"
            .formatted(
                "#".repeat(filled),
                " ".repeat(BAR_WIDTH - filled),
                done + 1,
                total,
                duration(each * (total - done)),
                Text.printable(what));
    out.print(
        terminal
            ? CLEAR_LINE + line.substring(0, Math.min(line.length(), LINE_WIDTH))
            : line + "\n");
    done++;
  }

  /** Takes a run that will not be made out of the total. */
  void skip() {
    total--;
  }

  /** Prints a line that stays. */
  void say(String message) {
    clear();
    out.println(Text.printable(message));
  }

  void clear() {
    out.print(terminal ? CLEAR_LINE : "");
  }
}
