package dev.gleaner.mmtk;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gleaner.api.ConfigurationException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The Rust library, which {@code native/build} puts among this package's resources. */
final class Library {
  private static final String FILE = "libgleaner_mmtk.so";

  /** What the build leaves in the library's place: one line that says why. */
  private static final String NOTE = "unavailable.txt";

  private static @Nullable SymbolLookup symbols;

  private Library() {}

  static Optional<String> whyUnavailable() {
    if (!System.getProperty("os.name").equals("Linux")
        || !System.getProperty("os.arch").equals("amd64")) {
      return Optional.of("it needs Linux on x86-64");
    }
    if (Library.class.getResource(FILE) != null) {
      return Optional.empty();
    }
    try (InputStream note = resource(NOTE)) {
      return Optional.of(new String(note.readAllBytes(), UTF_8).strip());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Loads the library, once, from a copy that it then deletes.
   *
   * @throws ConfigurationException if the system cannot load it
   */
  @SuppressWarnings("restricted")
  static synchronized SymbolLookup load() {
    if (symbols == null) {
      Path folder = Path.of(System.getProperty("java.io.tmpdir"));
      // Files.createTempFile would spend tens of milliseconds on seeding its random names.
      Path copy = folder.resolve(Long.toHexString(System.nanoTime()) + "-" + FILE);
      try (InputStream library = resource(FILE)) {
        Files.copy(library, copy);
        try {
          symbols = SymbolLookup.libraryLookup(copy, Arena.global());
        } finally {
          Files.delete(copy);
        }
      } catch (IOException | IllegalArgumentException e) {
        throw new ConfigurationException(
            "cannot load MMTk from %s (%s); set java.io.tmpdir to a folder that may hold programs"
                .formatted(folder, e));
      }
    }
    return symbols;
  }

  private static InputStream resource(String name) {
    return Objects.requireNonNull(Library.class.getResourceAsStream(name), name);
  }
}
