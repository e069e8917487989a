package dev.gleaner.tck;

/**
 * How a check ended.
 *
 * @param report all that its process printed meanwhile, which ends with the reason unless it passed
 */
record Outcome(Verdict verdict, String report) {
  enum Verdict {
    PASSED,
    SKIPPED,
    FAILED
  }
}
