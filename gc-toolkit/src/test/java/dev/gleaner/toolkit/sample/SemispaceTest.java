package dev.gleaner.toolkit.sample;

import dev.gleaner.api.CollectorProvider;
import dev.gleaner.tck.CollectorConformance;

class SemispaceTest extends CollectorConformance {
  @Override
  public CollectorProvider provider() {
    return Copying.SEMISPACE;
  }
}
