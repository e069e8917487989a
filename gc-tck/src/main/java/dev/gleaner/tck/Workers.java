package dev.gleaner.tck;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Runs the checks of one class in other JVMs. A JVM serves check after check, until one fails or
 * uses up a collector that allows one heap a process. Several threads may call {@link #run}.
 */
final class Workers implements AutoCloseable {
  private final Class<? extends Checks> suite;
  private final List<String> flags = new ArrayList<>();
  private final int timeoutSeconds;
  private final Queue<WorkerProcess> idle = new ConcurrentLinkedQueue<>();

  Workers(
      Class<? extends Checks> suite,
      String classPath,
      Map<String, String> properties,
      int timeoutSeconds) {
    this.suite = suite;
    this.timeoutSeconds = timeoutSeconds;
    flags.addAll(List.of("-cp", classPath));
    properties.forEach((key, value) -> flags.add("-D" + key + "=" + value));
  }

  Outcome run(String check) throws IOException, InterruptedException {
    WorkerProcess warm = idle.poll();
    WorkerProcess worker = warm != null ? warm : new WorkerProcess(suite, flags);
    try {
      return worker.run(check, timeoutSeconds);
    } finally {
      if (worker.isReusable()) {
        idle.add(worker);
      } else {
        worker.close();
      }
    }
  }

  @Override
  public void close() {
    idle.forEach(WorkerProcess::close);
  }
}
