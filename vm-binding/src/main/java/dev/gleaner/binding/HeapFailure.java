package dev.gleaner.binding;

import org.jspecify.annotations.Nullable;

/**
 * The collector threw, or verification found the heap damaged. The heap is unusable, and each of
 * its mutators gets this at its next safepoint.
 */
public final class HeapFailure extends Error {
  private static final long serialVersionUID = 1;

  HeapFailure(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
