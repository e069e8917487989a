package dev.gleaner.api;

/** Receives roots in batches. */
@FunctionalInterface
public interface RootVisitor {
  /**
   * Takes {@code count} consecutive slots of raw memory, starting at the address {@code first}. A
   * slot that holds zero or less is to be skipped. The slots stay valid until the world resumes.
   */
  void visit(long first, int count);
}
