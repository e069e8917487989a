package dev.gleaner.bench.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Predicate;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Tells apart outputs, inputs and builds, by the start of a SHA-256. */
final class Digest {
  private static final int BYTES_KEPT = 8;

  private final MessageDigest sha;

  Digest() {
    try {
      sha = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError(e);
    }
  }

  Digest add(String text) {
    sha.update((text + '\0').getBytes(UTF_8));
    return this;
  }

  Digest addContent(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      in.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), sha));
    }
    return this;
  }

  /** Adds the class files of folders and some entries of jars, but no dates and no locations. */
  Digest addCode(List<Path> classPath, Predicate<String> jarEntries) throws IOException {
    for (Path entry : classPath) {
      if (Files.isRegularFile(entry)) {
        try (ZipFile jar = new ZipFile(entry.toFile())) {
          jar.stream()
              .filter(each -> jarEntries.test(each.getName()))
              .sorted(Comparator.comparing(ZipEntry::getName))
              .forEach(each -> add(each.getName() + each.getCrc()));
        }
      } else {
        addClassFiles(entry.toFile());
      }
    }
    return this;
  }

  /** The default class path is the working directory, so this enters only what may be a package. */
  private void addClassFiles(File folder) throws IOException {
    File[] files = folder.listFiles();
    if (files == null) {
      return;
    }
    Arrays.sort(files);
    for (File file : files) {
      if (file.getName().endsWith(".class") && file.isFile()) {
        addContent(file.toPath());
      } else if (file.getName().chars().allMatch(Character::isJavaIdentifierPart)
          && !Files.isSymbolicLink(file.toPath())) {
        addClassFiles(file);
      }
    }
  }

  String finish() {
    return HexFormat.of().formatHex(sha.digest(), 0, BYTES_KEPT);
  }
}
