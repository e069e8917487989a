package dev.gleaner.vm.jdk;

import dev.gleaner.guest.Gc;
import org.jspecify.annotations.Nullable;

/** The result of {@link Gc#deferFinalizers}. */
final class DeferralRegion implements Gc.Region {
  private @Nullable Thread owner = Thread.currentThread();

  @Override
  public void close() {
    if (owner != Thread.currentThread()) {
      throw new IllegalStateException(
          "a deferral must be closed once, by the thread that opened it");
    }
    owner = null;
    GcPatch.endDeferral();
  }
}
