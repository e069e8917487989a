package dev.gleaner.toolkit;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.function.Consumer;

/**
 * The work that tracers have spilled or offered, for any of them to steal, and the count of those
 * still busy. Past a fixed number of items, objects wait in a bitmap instead, which bounds the
 * memory that any shape of graph can take.
 */
final class WorkPool {
  private static final int MAX_QUEUED_ITEMS = 1 << 17;

  /** Whether a tracer is waiting for work. Busy ones look between steps. */
  volatile boolean hungry;

  private volatile boolean stocked;
  private volatile boolean open;

  private final ArrayDeque<long[]> packets = new ArrayDeque<>();
  private final ReferenceBitmap overflow = new ReferenceBitmap();
  private final LongList recovered = new LongList();
  private int queuedItems;
  private int peakQueuedItems;
  private int busy;

  synchronized void put(long[] packet) {
    long[] queued = queuedItems < MAX_QUEUED_ITEMS ? packet : overflowObjects(packet);
    if (queued.length > 0) {
      packets.addLast(queued);
      queuedItems += queued.length;
      peakQueuedItems = Math.max(peakQueuedItems, queuedItems);
    }
    stocked = true;
    hungry = false;
  }

  /** Moves a packet's objects to the bitmap, and returns its stretches of arrays. */
  private long[] overflowObjects(long[] packet) {
    int stretches = 0;
    for (long item : packet) {
      if (item < 0) {
        packet[stretches++] = item;
      } else {
        overflow.add((int) item);
      }
    }
    return Arrays.copyOf(packet, stretches);
  }

  /** Gives a busy tracer that has run dry more work, if there is any. */
  synchronized boolean refill(Consumer<long[]> tracer) {
    if (!stocked) {
      return false;
    }
    if (packets.isEmpty()) {
      tracer.accept(recover());
    } else {
      queuedItems -= packets.getLast().length;
      tracer.accept(packets.removeLast());
    }
    stocked = !packets.isEmpty() || recovered.size() > 0 || !overflow.isEmpty();
    return true;
  }

  private long[] recover() {
    if (recovered.size() == 0) {
      overflow.pollInto(recovered);
    }
    long[] packet = new long[Math.min(recovered.size(), Tracer.PACKET_ITEMS)];
    for (int i = 0; i < packet.length; i++) {
      packet[i] = recovered.pop();
    }
    return packet;
  }

  boolean isStocked() {
    return stocked;
  }

  /** Starts a parallel phase, with the caller as its one busy tracer. */
  synchronized void open() {
    busy = 1;
    open = true;
  }

  boolean isOpen() {
    return open;
  }

  /** Ends the parallel phase at once, after a failure. */
  void abandon() {
    open = false;
  }

  /** Refills a busy tracer, or counts it as idle. The last to go idle ends the parallel phase. */
  synchronized boolean refillOrRest(Consumer<long[]> tracer) {
    if (refill(tracer)) {
      return true;
    }
    if (--busy == 0) {
      open = false;
    }
    return false;
  }

  /** Makes an idle tracer busy, if there is work for it. */
  synchronized boolean steal(Consumer<long[]> tracer) {
    if (!open || !refill(tracer)) {
      return false;
    }
    busy++;
    return true;
  }

  synchronized int peakQueuedItems() {
    return peakQueuedItems;
  }
}
