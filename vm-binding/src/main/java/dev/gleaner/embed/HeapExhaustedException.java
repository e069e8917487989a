package dev.gleaner.embed;

/** An object does not fit, even after a full collection. The heap can go on being used. */
public final class HeapExhaustedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  HeapExhaustedException(String message) {
    super(message);
  }
}
