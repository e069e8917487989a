package dev.gleaner.compiler.runtime;

import org.jspecify.annotations.Nullable;

/** A host exception that guest handlers see. Any other passes through compiled code untouched. */
public class GuestException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public GuestException(@Nullable String message) {
    super(message, null, false, false);
  }
}
