package dev.gleaner.cli;

import dev.gleaner.api.ConfigurationException;
import dev.gleaner.binding.Heap;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * Starts the endpoint of {@code --metrics-port}. Its libraries lie in {@code lib/metrics}, off the
 * class path, where every start would open them. So the classes that use them are loaded here too.
 */
final class MetricsPort extends URLClassLoader {
  private static final String PACKAGE = "dev.gleaner.metrics.";
  private static final int MAX_PORT = 0xFFFF;

  private MetricsPort(URL binding) throws IOException {
    super(new URL[] {binding}, Heap.class.getClassLoader());
    Path folder = Path.of(URI.create(binding.toString())).resolveSibling("metrics");
    try (Stream<Path> jars = Files.list(folder)) {
      for (Path jar : jars.toList()) {
        addURL(jar.toUri().toURL());
      }
    }
  }

  /** Serves until the process ends. */
  static void serve(Heap heap, int port) throws IOException {
    if (port < 1 || port > MAX_PORT) {
      throw new ConfigurationException(
          "--metrics-port: " + port + " is no port; choose from 1 to " + MAX_PORT);
    }
    try {
      new MetricsPort(Heap.class.getProtectionDomain().getCodeSource().getLocation())
          .loadClass(PACKAGE + "PrometheusEndpoint")
          .getConstructor(Heap.class, int.class)
          .newInstance(heap, port);
    } catch (ReflectiveOperationException e) {
      if (e instanceof InvocationTargetException && e.getCause() instanceof IOException cause) {
        throw new ConfigurationException(
            "--metrics-port: cannot listen on " + port + ": " + cause.getMessage());
      }
      throw new IllegalStateException(e);
    }
  }

  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve)
      throws ClassNotFoundException {
    if (!name.startsWith(PACKAGE)) {
      return super.loadClass(name, resolve);
    }
    Class<?> loaded = findLoadedClass(name);
    return loaded != null ? loaded : findClass(name);
  }
}
