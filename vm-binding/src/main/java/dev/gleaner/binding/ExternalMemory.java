package dev.gleaner.binding;

/**
 * Memory outside a heap that the heap's objects own. Those objects may be tiny, so its growth has
 * to call for collections by itself: one each time that it has doubled, and grown by a floor.
 */
final class ExternalMemory {
  private static final long MAX_FLOOR_BYTES = 64L << 20;

  private final long floorBytes;
  private long bytes;

  /** The least since the last collection, whose finalizers free their share only later. */
  private long lowestBytes;

  ExternalMemory(long heapBytes) {
    floorBytes = Math.min(heapBytes, MAX_FLOOR_BYTES);
  }

  /** Takes a change, and tells whether a collection is due. */
  synchronized boolean add(long change) {
    if (bytes + change < 0) {
      throw new IllegalArgumentException(
          "external memory of " + bytes + " bytes cannot change by " + change);
    }
    bytes += change;
    boolean due = bytes - lowestBytes - floorBytes > lowestBytes;
    lowestBytes = due ? bytes : Math.min(lowestBytes, bytes);
    return due;
  }

  synchronized long bytes() {
    return bytes;
  }
}
