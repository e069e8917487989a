package dev.gleaner.tck;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.gleaner.tck.Outcome.Verdict;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One JVM that runs checks in turn, with this one's flags, and whose crash or hang is a verdict.
 */
final class WorkerProcess implements AutoCloseable {
  /** How long a worker may take to print its threads and exit. */
  private static final int GRACE_SECONDS = 5;

  private static final int MAX_REPORT_CHARS = 1 << 16;
  private static final int MAX_CRASH_FRAMES = 12;
  private static final Path CRASH_FOLDER = Path.of(System.getProperty("java.io.tmpdir"));

  private final Process process;
  private boolean reusable;

  /** Starts a JVM, whose {@code flags} include the class path. */
  WorkerProcess(Class<? extends Checks> suite, List<String> flags) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.add("--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED");
    command.add("--enable-native-access=ALL-UNNAMED");
    command.add("-XX:-CreateCoredumpOnCrash");
    command.add("-XX:ErrorFile=" + crashFile("%p"));
    command.add("-Dstdout.encoding=UTF-8");
    command.addAll(flags);
    command.addAll(List.of(Worker.class.getName(), suite.getName()));
    process = new ProcessBuilder(command).redirectErrorStream(true).start();
  }

  private static Path crashFile(Object pid) {
    return CRASH_FOLDER.resolve("gleaner-tck-hs_err_pid" + pid + ".log");
  }

  Outcome run(String check, int timeoutSeconds) throws IOException, InterruptedException {
    reusable = false;
    StringBuilder report = new StringBuilder();
    FutureTask<@Nullable String> answer = new FutureTask<>(() -> readAnswer(report));
    Thread.ofPlatform().daemon().start(answer);
    process.outputWriter().append(check).append('\n').flush();
    try {
      String line = answer.get(timeoutSeconds, SECONDS);
      if (line == null) {
        return failure("the collector's JVM crashed, with status " + end(), report, crashFrames());
      }
      String[] words = line.split(" ", -1);
      reusable = Boolean.parseBoolean(words[1]);
      return new Outcome(Verdict.valueOf(words[0]), snapshot(report));
    } catch (TimeoutException _) {
      end();
      awaitQuietly(answer);
      return failure("the check hangs: it did not end in " + timeoutSeconds + " s", report, "");
    } catch (ExecutionException e) {
      throw new IOException(e.getCause());
    }
  }

  /** Gives the reader time for the last output, which a killed worker may have cut short. */
  private static void awaitQuietly(FutureTask<?> reader) throws InterruptedException {
    try {
      reader.get(GRACE_SECONDS, SECONDS);
    } catch (ExecutionException | TimeoutException _) {
      reader.cancel(true);
    }
  }

  /** Returns what follows the worker's mark, or null if its output ends first. */
  private @Nullable String readAnswer(StringBuilder report) throws IOException {
    for (String line; (line = process.inputReader(UTF_8).readLine()) != null; ) {
      int mark = line.indexOf(Worker.MARK);
      synchronized (report) {
        report.append(mark < 0 ? line + "\n" : line.substring(0, mark));
        if (report.length() > 2 * MAX_REPORT_CHARS) {
          report.replace(0, report.length() - MAX_REPORT_CHARS, "...");
        }
      }
      if (mark >= 0) {
        return line.substring(mark + Worker.MARK.length());
      }
    }
    return null;
  }

  private static String snapshot(StringBuilder report) {
    synchronized (report) {
      return report.toString();
    }
  }

  private static Outcome failure(String headline, StringBuilder report, String tail) {
    return new Outcome(Verdict.FAILED, headline + "\n" + snapshot(report) + tail);
  }

  /** Returns the innermost Java frames of the JVM's crash report, if it wrote one. */
  private String crashFrames() throws IOException {
    Path file = crashFile(process.pid());
    StringBuilder frames = new StringBuilder();
    if (Files.exists(file)) {
      try (Stream<String> lines = Files.lines(file, ISO_8859_1)) {
        lines
            .filter(line -> line.startsWith("j ") || line.startsWith("J "))
            .limit(MAX_CRASH_FRAMES)
            .forEach(line -> frames.append("    ").append(line).append('\n'));
      }
    }
    return frames.toString();
  }

  /** Tells whether the last check left the process fit for another. */
  boolean isReusable() {
    return reusable;
  }

  /** Ends the process, by force if need be, and returns its status. */
  private int end() throws IOException {
    process.getOutputStream().close();
    process.onExit().completeOnTimeout(process, GRACE_SECONDS, SECONDS).join();
    // The handle's method leaves the output readable, as the process's own does not.
    process.toHandle().destroyForcibly();
    return process.onExit().join().exitValue();
  }

  @Override
  public void close() {
    try {
      end();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
