package dev.gleaner.vm.natives;

import dev.gleaner.api.CollectorStatistics;
import dev.gleaner.api.ObjectLayout;
import dev.gleaner.binding.Mutator;
import dev.gleaner.vm.VmOptions;
import dev.gleaner.vm.runtime.JavaThread;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.TimeUnit;

/** The natives of {@code System}, {@code Runtime} and the JDK's start-up. */
public final class SystemNatives {
  /** The host's properties that describe the machine and the JDK rather than Gleaner's launch. */
  private static final List<String> INHERITED =
      List.of(
          "file.encoding",
          "file.separator",
          "java.home",
          "java.io.tmpdir",
          "java.vm.info",
          "java.vm.name",
          "java.vm.specification.name",
          "java.vm.specification.vendor",
          "java.vm.specification.version",
          "java.vm.vendor",
          "java.vm.version",
          "line.separator",
          "native.encoding",
          "os.arch",
          "os.name",
          "os.version",
          "path.separator",
          "stderr.encoding",
          "stdin.encoding",
          "stdout.encoding",
          "sun.arch.data.model",
          "sun.cpu.endian",
          "sun.io.unicode.encoding",
          "sun.jnu.encoding");

  private SystemNatives() {}

  public static void arraycopy(
      Mutator mutator, int source, int from, int target, int to, int count) {
    ArrayNatives.copy((JavaThread) mutator, source, from, target, to, count);
  }

  public static int identityHashCode(Mutator mutator, int object) {
    return object == ObjectLayout.NULL ? 0 : mutator.identityHash(object);
  }

  /** Returns the system properties, each key followed by its value. */
  public static int keysAndValues(JavaThread thread) {
    VmOptions options = thread.vm.options;
    StringJoiner classPath = new StringJoiner(File.pathSeparator);
    for (Path entry : options.classPath()) {
      classPath.add(entry.toString());
    }
    List<String> pairs = new ArrayList<>(List.of("java.class.path", classPath.toString()));
    for (String key : System.getProperties().stringPropertyNames()) {
      if (INHERITED.contains(key) || key.startsWith("user.")) {
        pairs.addAll(List.of(key, System.getProperty(key)));
      }
    }
    for (Map.Entry<String, String> property : options.properties().entrySet()) {
      pairs.addAll(List.of(property.getKey(), property.getValue()));
    }
    return thread.vm.strings.createAll(thread, pairs);
  }

  public static long getNanoTimeAdjustment(long epochSecond) {
    java.time.Instant now = java.time.Instant.now();
    long seconds = now.getEpochSecond() - epochSecond;
    // The caller picks a nearer origin when it gets -1.
    return Math.abs(seconds) >= 1L << 32 ? -1 : TimeUnit.SECONDS.toNanos(seconds) + now.getNano();
  }

  public static int availableProcessors(int runtime) {
    return Runtime.getRuntime().availableProcessors();
  }

  public static long maxMemory(Mutator mutator, int runtime) {
    return mutator.heap().maxBytes();
  }

  public static long totalMemory(Mutator mutator, int runtime) {
    return mutator.heap().statistics().collector().committedBytes();
  }

  public static long freeMemory(Mutator mutator, int runtime) {
    CollectorStatistics now = mutator.heap().statistics().collector();
    return Math.max(0, now.committedBytes() - now.usedBytes());
  }

  public static void gc(JavaThread thread, int runtime) {
    thread.collect();
  }

  public static void halt0(JavaThread thread, int status) {
    throw thread.vm.threads.halt(status);
  }
}
