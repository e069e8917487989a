package dev.gleaner.tck;

import dev.gleaner.api.Capability;
import dev.gleaner.tck.Outcome.Verdict;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import org.junit.platform.commons.support.ReflectionSupport;
import org.opentest4j.TestAbortedException;

/**
 * The main class of a {@link WorkerProcess}. It takes a class of {@link Checks} as its argument,
 * reads the name of one check a line, and answers each with a line that starts with {@link #MARK}.
 */
final class Worker {
  /** The verdict follows, a space, and whether this process can run another check. */
  static final String MARK = "\0gleaner-tck ";

  private static final int MAX_FRAMES = 12;

  private static volatile boolean busy;

  private Worker() {}

  static void main(String[] args) throws ClassNotFoundException {
    Class<? extends Checks> suite = Class.forName(args[0]).asSubclass(Checks.class);
    for (String line; (line = IO.readln()) != null; ) {
      String check = line;
      busy = true;
      Thread.ofPlatform().name(check).start(() -> run(suite, check));
    }
    // The parent is gone, or has run out of patience.
    if (busy) {
      printThreads();
    }
    Runtime.getRuntime().halt(0);
  }

  private static void run(Class<? extends Checks> suite, String name) {
    Verdict verdict = Verdict.PASSED;
    boolean reusable = false;
    try {
      Checks checks = ReflectionSupport.newInstance(suite);
      reusable = !checks.has(Capability.ONE_PER_PROCESS);
      Method check = ReflectionSupport.findMethod(suite, name).orElseThrow();
      ReflectionSupport.invokeMethod(check, checks);
    } catch (TestAbortedException e) {
      verdict = Verdict.SKIPPED;
      System.out.println(e.getMessage());
    } catch (Throwable e) {
      verdict = Verdict.FAILED;
      reusable = false;
      printFailure(e);
    }
    busy = false;
    System.out.println(MARK + verdict + " " + reusable);
  }

  /** Prints each message once, and the stack of the first cause. */
  private static void printFailure(Throwable failure) {
    String told = failure.toString();
    Throwable cause = failure;
    while (cause.getCause() != null) {
      cause = cause.getCause();
      if (!told.contains(String.valueOf(cause.getMessage()))) {
        told += "\nCaused by " + cause;
      }
    }
    System.out.println(told);
    printFrames(cause.getStackTrace());
  }

  private static void printThreads() {
    Thread.getAllStackTraces()
        .forEach(
            (thread, frames) -> {
              boolean ofTheJvm = thread.getThreadGroup() != Thread.currentThread().getThreadGroup();
              if (!ofTheJvm && thread != Thread.currentThread()) {
                System.out.println("Thread '" + thread.getName() + "' is " + thread.getState());
                printFrames(frames);
              }
            });
  }

  private static void printFrames(StackTraceElement[] frames) {
    List<String> noise = List.of("org.junit.", "jdk.internal.reflect.", "java.lang.reflect.");
    Arrays.stream(frames)
        .filter(frame -> noise.stream().noneMatch(frame.getClassName()::startsWith))
        .takeWhile(frame -> !frame.getClassName().equals(Worker.class.getName()))
        .limit(MAX_FRAMES)
        .forEach(frame -> System.out.println("    at " + frame));
  }
}
