package dev.gleaner.cli;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The jars that only {@code gleaner bench} needs. They are kept off the class path, since the
 * search for collectors opens every jar on it at every start.
 */
final class BenchJars {
  private BenchJars() {}

  static boolean areVisible() {
    return BenchJars.class.getClassLoader() != ClassLoader.getSystemClassLoader();
  }

  /** Starts the command over in a class loader that sees them. It ends the process itself. */
  static int restart(List<String> args) throws IOException {
    List<URL> urls = new ArrayList<>(List.of(commandJar().toUri().toURL()));
    for (Path jar : list()) {
      urls.add(jar.toUri().toURL());
    }
    try (URLClassLoader loader =
        new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      loader
          .loadClass(Main.class.getName())
          .getMethod("main", String[].class)
          .invoke(null, (Object) args.toArray(String[]::new));
      throw new AssertionError("main returned");
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot load the bench command", e);
    }
  }

  static List<Path> list() throws IOException {
    return jarsIn("lib/bench");
  }

  /** Returns the jars that are on the class path already, after the command's own. */
  static List<Path> libraries() throws IOException {
    return jarsIn("lib");
  }

  static Path commandJar() {
    try {
      return Path.of(BenchJars.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  private static List<Path> jarsIn(String folder) throws IOException {
    return ClassPath.parse(commandJar().resolveSibling(folder) + File.separator + "*");
  }
}
