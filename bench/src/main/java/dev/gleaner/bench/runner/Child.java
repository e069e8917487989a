package dev.gleaner.bench.runner;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A process that has ended, as Linux accounted for it.
 *
 * @param launched the {@code System.nanoTime} just before it started
 */
record Child(
    int status,
    boolean timedOut,
    long launched,
    long wallNanos,
    double cpuMillis,
    long peakResidentBytes) {
  private static final Duration SAMPLING = Duration.ofMillis(25);
  private static final Duration SHUTDOWN_GRACE = Duration.ofSeconds(2);
  private static final Pattern HIGH_WATER_MARK = Pattern.compile("VmHWM:\\s*(\\d+) kB");
  private static final int MILLIS_PER_TICK = 10;
  private static final int FIRST_SIGNAL_STATUS = 129;

  /** Runs a process to its end. It outlives neither the limit nor this JVM. One at a time. */
  static Child run(ProcessBuilder builder, Duration limit)
      throws IOException, InterruptedException {
    long ticks = childrenTicks();
    long launched = System.nanoTime();
    Process process = builder.start();
    Thread killer = new Thread(process::destroyForcibly);
    Runtime.getRuntime().addShutdownHook(killer);
    long resident = 0;
    boolean timedOut = false;
    long wallNanos;
    try {
      process.getOutputStream().close();
      while (!timedOut && !process.waitFor(SAMPLING)) {
        resident = Math.max(resident, peakResidentBytes(process));
        timedOut = Duration.ofNanos(System.nanoTime() - launched).compareTo(limit) > 0;
      }
      wallNanos = System.nanoTime() - launched;
    } finally {
      process.destroyForcibly().waitFor();
    }
    if (!timedOut && process.exitValue() >= FIRST_SIGNAL_STATUS) {
      // Ctrl-C reaches the child too, perhaps first. That is no failure to record.
      Thread.sleep(SHUTDOWN_GRACE);
    }
    try {
      Runtime.getRuntime().removeShutdownHook(killer);
    } catch (IllegalStateException e) {
      throw new InterruptedException("the JVM is shutting down");
    }
    double cpuMillis = (double) (childrenTicks() - ticks) * MILLIS_PER_TICK;
    return new Child(process.exitValue(), timedOut, launched, wallNanos, cpuMillis, resident);
  }

  /** Returns {@code cutime} plus {@code cstime} of proc(5): the time of children that ended. */
  private static long childrenTicks() throws IOException {
    String stat = Files.readString(Path.of("/proc/self/stat"), ISO_8859_1);
    String[] fromState = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
    return Long.parseLong(fromState[13]) + Long.parseLong(fromState[14]);
  }

  private static long peakResidentBytes(Process process) {
    try {
      Path status = Path.of("/proc/" + process.pid() + "/status");
      Matcher mark = HIGH_WATER_MARK.matcher(Files.readString(status, ISO_8859_1));
      return mark.find() ? Long.parseLong(mark.group(1)) << 10 : 0;
    } catch (IOException e) {
      // It has just ended.
      return 0;
    }
  }
}
