package dev.gleaner.cli;

import dev.gleaner.api.ConfigurationException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/** What to run: a main class, by its binary name, and where classes are found. */
record Program(String mainClass, List<Path> classPath) {
  /** Finds the program that the user named by its source file, jar or main class. */
  static Program named(String name, List<Path> classPath) throws IOException {
    Path file = Path.of(name);
    if (name.endsWith(".java")) {
      return SourceFile.compile(existing(file), classPath);
    }
    if (ClassPath.isJar(file)) {
      return inJar(file);
    }
    if (name.endsWith(".class")) {
      throw new ConfigurationException(
          "'" + name + "' is a class file; give the class's name, and its folder with -cp");
    }
    return new Program(name.replace('/', '.'), classPath);
  }

  /** As with {@code java -jar}, the jar and its {@code Class-Path} are the whole class path. */
  static Program inJar(Path file) {
    Manifest manifest;
    try (JarFile jar = new JarFile(existing(file).toFile())) {
      manifest = jar.getManifest();
    } catch (IOException e) {
      throw new ConfigurationException("cannot read '" + file + "' as a jar: " + e.getMessage());
    }
    String mainClass =
        manifest == null ? null : manifest.getMainAttributes().getValue(Attributes.Name.MAIN_CLASS);
    if (mainClass == null) {
      throw new ConfigurationException(
          "'" + file + "' has no Main-Class in its manifest; give it with -cp, and name the class");
    }
    return new Program(mainClass.strip().replace('/', '.'), List.of(file));
  }

  private static Path existing(Path file) {
    if (!Files.isRegularFile(file)) {
      throw new ConfigurationException("there is no file '" + file + "'");
    }
    return file;
  }
}
