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
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** The program's folders and jars, with the jars that their manifests name. */
public final class ClassPath implements AutoCloseable {
  /** A folder, or a jar that is open. */
  private record Entry(Path path, @Nullable JarFile jar) {
    boolean holds(String name) {
      if (jar != null) {
        return jar.getJarEntry(name) != null;
      }
      File file = new File(path.toFile(), name);
      return !name.startsWith("/") && file.exists() && file.toPath().normalize().startsWith(path);
    }

    /** Returns the URL of the folder, with a slash at its end, or of the jar. */
    String url() {
      return path.toFile().toURI().toString();
    }
  }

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
    Entry entry = holderOf(name);
    if (entry == null) {
      return null;
    }
    if (entry.jar == null) {
      Path file = entry.path.resolve(name);
      return Files.isDirectory(file) ? null : Files.readAllBytes(file);
    }
    try (InputStream in = entry.jar.getInputStream(entry.jar.getJarEntry(name))) {
      return in.readAllBytes();
    }
  }

  /** Returns the URL of the first folder or jar that holds a file, or null. */
  public @Nullable String homeOf(String name) {
    Entry entry = holderOf(name);
    return entry == null ? null : entry.url();
  }

  /** Returns the manifest of the first jar that holds a file, or an empty one. */
  public Manifest manifestOf(String name) throws IOException {
    Entry entry = holderOf(name);
    Manifest manifest = entry == null || entry.jar == null ? null : entry.jar.getManifest();
    return manifest == null ? new Manifest() : manifest;
  }

  /** Returns the URL of every file of this name. */
  public List<String> locate(String name) throws IOException {
    List<String> urls = new ArrayList<>();
    for (Entry entry : entries.values()) {
      if (entry.holds(name)) {
        urls.add(
            entry.jar == null
                ? entry.url() + quote(name)
                : "jar:" + entry.url() + "!/" + quote(entry.jar.getJarEntry(name).getRealName()));
      }
    }
    return urls;
  }

  private static String quote(String name) throws IOException {
    try {
      return new URI(null, null, "/" + name, null).toASCIIString().substring(1);
    } catch (URISyntaxException e) {
      throw new IOException(e);
    }
  }

  private @Nullable Entry holderOf(String name) {
    for (Entry entry : entries.values()) {
      if (entry.holds(name)) {
        return entry;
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
