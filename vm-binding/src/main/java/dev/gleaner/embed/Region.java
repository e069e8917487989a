package dev.gleaner.embed;

/** What holds until it is closed, by the thread that opened it. */
public interface Region extends AutoCloseable {
  @Override
  void close();
}
