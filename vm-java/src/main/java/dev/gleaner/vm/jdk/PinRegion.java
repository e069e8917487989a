package dev.gleaner.vm.jdk;

import dev.gleaner.guest.Gc;

/** The result of {@link Gc#pin}. */
final class PinRegion implements Gc.Region {
  long pin;

  @Override
  public synchronized void close() {
    if (pin == 0) {
      throw new IllegalStateException("a pin must be closed only once");
    }
    GcPatch.removePin(pin);
    pin = 0;
  }
}
