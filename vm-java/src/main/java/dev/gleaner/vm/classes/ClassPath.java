package dev.gleaner.vm.classes;

import dev.gleaner.api.ConfigurationException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** The program's folders and jars, with the jars that their manifests name. */
public final class ClassPath implements AutoCloseable {
  /** A folder, or a jar that is open. */
  private record Entry(Path path, @Nullable JarFile jar) {}

  private final Map<Path, Entry> entries = new LinkedHashMap<>();

  /**
   * Opens the entries. As for {@code java}, one that does not exist is skipped.
   *
   * @throws ConfigurationException if a file is no readable jar
   */
  public ClassPath(List<Path> paths) {
    for (Path path : paths) {
      add(path.toAbsolutePath().normalize());
    }
  }

  private void add(Path path) {
    if (Files.isDirectory(path)) {
      entries.putIfAbsent(path, new Entry(path, null));
    } else if (Files.exists(path) && !entries.containsKey(path)) {
      try {
        JarFile jar = new JarFile(path.toFile(), false, ZipFile.OPEN_READ, Runtime.version());
        entries.put(path, new Entry(path, jar));
        Manifest manifest = jar.getManifest();
        String more = manifest == null ? null : manifest.getMainAttributes().getValue("Class-Path");
        for (String url :
            more == null || more.isBlank() ? new String[0] : more.strip().split("\\s+", -1)) {
          add(Path.of(path.toUri().resolve(new URI(url))));
        }
      } catch (IOException | URISyntaxException | IllegalArgumentException e) {
        throw new ConfigurationException("cannot read the jar " + path + ": " + e.getMessage());
      }
    }
  }

  /** Returns the first file of this name, with slashes, or null. */
  public byte @Nullable [] read(String name) throws IOException {
    for (Entry entry : entries.values()) {
      if (entry.jar == null) {
        File file = new File(entry.path.toFile(), name);
        if (file.isFile() && file.toPath().normalize().startsWith(entry.path)) {
          return Files.readAllBytes(file.toPath());
        }
      } else {
        JarEntry member = entry.jar.getJarEntry(name);
        if (member != null) {
          try (InputStream in = entry.jar.getInputStream(member)) {
            return in.readAllBytes();
          }
        }
      }
    }
    return null;
  }

  @Override
  public void close() {
    try {
      for (Entry entry : entries.values()) {
        if (entry.jar != null) {
          entry.jar.close();
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
