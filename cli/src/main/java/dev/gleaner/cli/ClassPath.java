package dev.gleaner.cli;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Reads a class path as java does. */
final class ClassPath {
  private ClassPath() {}

  /**
   * Returns the entries. An empty one is the working directory, and {@code dir/*} stands for the
   * jars directly in {@code dir}, by name.
   */
  static List<Path> parse(String text) throws IOException {
    List<Path> entries = new ArrayList<>();
    for (String entry : text.split(File.pathSeparator, -1)) {
      Path path = Path.of(entry.isEmpty() ? "." : entry);
      Path folder = path.resolveSibling("");
      if (path.endsWith("*") && Files.isDirectory(folder)) {
        try (Stream<Path> files = Files.list(folder)) {
          files.filter(ClassPath::isJar).sorted().forEach(entries::add);
        }
      } else {
        entries.add(path);
      }
    }
    return entries;
  }

  static boolean isJar(Path file) {
    return file.toString().endsWith(".jar") || file.toString().endsWith(".JAR");
  }
}
