package dev.gleaner.bench.results;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.gson.JsonObject;
import dev.gleaner.api.ConfigurationException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A results file that one comparison at a time appends to. */
public final class ResultsFile implements Closeable {
  public static final String NAME = "results.jsonl";

  private static final String LINE_START = "{\"format\":";

  private final FileChannel channel;
  private Results results;

  private ResultsFile(FileChannel channel, Results results) {
    this.channel = channel;
    this.results = results;
  }

  /**
   * Reads a file, but for a last line that a crash cut short.
   *
   * @throws ConfigurationException if it is damaged elsewhere, or of a newer format
   */
  public static Results read(Path file) throws IOException {
    return parse(file, Files.readAllBytes(file));
  }

  /** Opens or creates a file, and drops a torn last line. One that is refused stays untouched. */
  public static ResultsFile open(Path file) throws IOException {
    FileChannel channel = FileChannel.open(file, CREATE, READ, WRITE);
    try {
      if (channel.tryLock() == null) {
        throw new ConfigurationException("another comparison is writing '" + file + "'");
      }
      // Closing any other descriptor of the file would release the lock.
      byte[] bytes = Channels.newInputStream(channel).readAllBytes();
      ResultsFile opened = new ResultsFile(channel, parse(file, bytes));
      int whole = untornLength(bytes);
      channel.truncate(whole);
      if (whole > 0 && bytes[whole - 1] != '\n') {
        opened.write("\n");
      }
      return opened;
    } catch (IOException | RuntimeException e) {
      channel.close();
      throw e;
    }
  }

  public Results results() {
    return results;
  }

  public void append(Entry entry) throws IOException {
    write(EntryFormat.write(entry) + "\n");
    results = results.with(entry);
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }

  private void write(String text) throws IOException {
    Channels.newOutputStream(channel).write(text.getBytes(UTF_8));
  }

  /** A torn line has no line end, begins as every line does, and is not a whole object. */
  private static int untornLength(byte[] bytes) {
    int start = bytes.length;
    while (start > 0 && bytes[start - 1] != '\n') {
      start--;
    }
    String last = new String(bytes, start, bytes.length - start, UTF_8);
    boolean ours = last.startsWith(LINE_START) || LINE_START.startsWith(last);
    return ours && last.lines().count() <= 1 && EntryFormat.parse(last) == null
        ? start
        : bytes.length;
  }

  private static Results parse(Path file, byte[] bytes) {
    List<Entry> entries = new ArrayList<>();
    List<String> lines = new String(bytes, 0, untornLength(bytes), UTF_8).lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      if (lines.get(i).isBlank()) {
        continue;
      }
      String where = "cannot read line " + (i + 1) + " of '" + file + "': ";
      JsonObject json = EntryFormat.parse(lines.get(i));
      if (json == null) {
        throw new ConfigurationException(where + "it is not one JSON object in UTF-8");
      }
      try {
        entries.add(EntryFormat.read(json));
      } catch (RuntimeException e) {
        Throwable cause = e;
        while (cause.getCause() != null) {
          cause = cause.getCause();
        }
        String kind = cause instanceof NumberFormatException ? "a number is malformed: " : "";
        throw new ConfigurationException(where + kind + cause.getMessage());
      }
    }
    return new Results(entries);
  }
}
