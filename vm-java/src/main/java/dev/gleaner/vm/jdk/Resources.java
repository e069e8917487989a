package dev.gleaner.vm.jdk;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The files of the JDK's modules and of the class path, which the host reads. */
final class Resources {
  private Resources() {}

  private static native byte @Nullable [] read(String path, boolean inJdk);

  private static native String[] locate(String path, boolean inJdk);

  /** Returns the URL of the folder or jar that a class of the program came from, or null. */
  static native @Nullable String homeOf(Class<?> type);

  /**
   * Returns the title, version and vendor of a package's specification, then its implementation.
   */
  static native @Nullable String[] describePackage(Class<?> member);

  static @Nullable InputStream open(String path, boolean inJdk) {
    byte[] bytes = read(path, inJdk);
    return bytes == null ? null : new ByteArrayInputStream(bytes);
  }

  static @Nullable URL first(String path, boolean inJdk) {
    String[] locations = locate(path, inJdk);
    return locations.length == 0 ? null : toUrl(locations[0]);
  }

  static Enumeration<URL> all(String path, boolean inJdk) {
    List<URL> urls = new ArrayList<>();
    for (String location : locate(path, inJdk)) {
      urls.add(toUrl(location));
    }
    return Collections.enumeration(urls);
  }

  static URL toUrl(String location) {
    try {
      return URI.create(location).toURL();
    } catch (MalformedURLException e) {
      throw new UncheckedIOException(e);
    }
  }
}
