package com.example.copying;

import dev.gleaner.api.CollectorProvider;
import dev.gleaner.tck.CollectorConformance;

class SemispaceTest extends CollectorConformance {
  @Override
  public CollectorProvider provider() {
    return new SemispaceProvider();
  }
}
