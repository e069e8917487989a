package dev.gleaner.vm.jdk;

import dev.gleaner.guest.Gc;

/** The result of {@link Gc#preserve}. In a {@code try} statement it becomes just its token. */
final class PreserveRegion implements Gc.Region {
  int token;

  @Override
  public void close() {
    GcPatch.endPreserve(token);
  }
}
