package dev.gleaner.mmtk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import org.junit.jupiter.api.BeforeAll;

/** Skips tests in a build without the library, or fails them under {@code -Dmmtk.required}. */
interface NeedsLibrary {
  @BeforeAll
  static void findLibrary() {
    assumeTrue(Library.whyUnavailable().isEmpty() || Boolean.getBoolean("mmtk.required"));
    assertThat(Library.whyUnavailable()).isEmpty();
  }
}
