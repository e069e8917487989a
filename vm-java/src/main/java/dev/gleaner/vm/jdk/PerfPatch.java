package dev.gleaner.vm.jdk;

import java.nio.ByteBuffer;

/** No tool watches the guest's counters, so they live in the heap. */
final class PerfPatch {
  @Substitute
  ByteBuffer createLong(String name, int variability, int units, long value) {
    return ByteBuffer.allocate(Long.BYTES);
  }
}
