package dev.gleaner.toolkit;

import static dev.gleaner.api.ObjectLayout.SLOT_BYTES;

import dev.gleaner.api.Memory;
import dev.gleaner.api.ObjectLayout;
import java.util.Arrays;
import java.util.function.Consumer;

/**
 * One thread's share of marking.
 *
 * <p>The work is a private stack of items: references that were unmarked when found, and {@link
 * Stretch}es of arrays. References leave it in batches whose objects are all loaded before any is
 * marked, so that their cache misses overlap. An object that is marked already is never touched.
 */
final class Tracer extends SlotScanner implements Consumer<long[]> {
  /** The most items that change hands at once. */
  static final int PACKET_ITEMS = 2048;

  private static final int BATCH_OBJECTS = 64;
  private static final int BATCHES_PER_STEP = 8;
  private static final int SLICE_SLOTS = 64;

  /** Loading this far into an object too fetches the second cache line of most that have one. */
  private static final int FETCH_OFFSET = 28;

  private static final int SPILL_ITEMS = 2 * PACKET_ITEMS;

  /** Room for the fields of a whole batch, and for a slice with the halves split off it. */
  private static final int STACK_ITEMS = SPILL_ITEMS + (BATCH_OBJECTS + 2) * Long.SIZE;

  /** Whether other tracers may be at work. */
  boolean parallel;

  long markedObjects;
  long arraySlotsScanned;

  private final WordBitmap marks;
  private final WorkPool pool;
  private final long[] stack = new long[STACK_ITEMS];
  private final long[] batch = new long[BATCH_OBJECTS];
  private int top;

  /** Keeps the compiler from dropping the loads that fetch a batch. */
  @SuppressWarnings("UnusedVariable")
  private int fetched;

  Tracer(TracingCollector collector) {
    super(collector.base(), collector.types);
    marks = collector.space.marks;
    pool = collector.pool;
  }

  /** Has an object marked and scanned, or a stretch scanned, by a later {@link #step}. */
  void push(long item) {
    stack[top++] = item;
    spillIfFull();
  }

  /** Pushes what slots anywhere in memory refer to. */
  void pushRoots(long first, int count) {
    for (int done = 0; done < count; done += SLICE_SLOTS) {
      pushSlice(first + (long) done * SLOT_BYTES, Math.min(SLICE_SLOTS, count - done));
    }
  }

  /** Does some microseconds of work, and tells whether this tracer has more. */
  boolean step() {
    for (int batches = 0; batches < BATCHES_PER_STEP && top > 0; batches++) {
      traceBatch(fetchBatch());
      spillIfFull();
    }
    return top > 0;
  }

  private int fetchBatch() {
    int size = 0;
    for (int room = BATCH_OBJECTS; room > 0 && top > 0; room--) {
      long item = stack[--top];
      if (item < 0) {
        slice(item);
      } else {
        batch[size++] = ObjectLayout.address(base, (int) item);
      }
    }
    int sum = 0;
    for (int i = 0; i < size; i++) {
      sum += Memory.getInt(batch[i]) + Memory.getInt(batch[i] + FETCH_OFFSET);
    }
    fetched = sum;
    return size;
  }

  private void traceBatch(int size) {
    for (int i = 0; i < size; i++) {
      long object = batch[i];
      int type = ObjectLayout.typeAt(object);
      if (mark(object, type)) {
        scan(object, type);
      }
    }
  }

  /** Marks an object without scanning it, and tells whether this call was the one that did. */
  boolean mark(long object, int type) {
    int bits = Header.bitsAt(object);
    if (bits != Header.SURVIVOR) {
      if ((bits & Header.LARGE) != 0) {
        return markLarge(object);
      }
      // Not writing to old objects spares a full collection writing the heap back to memory.
      Header.setBitsAt(object, Header.SURVIVOR);
    }
    if (!marks.set(object, (int) types.sizeOf(type, ObjectLayout.lengthAt(object)), parallel)) {
      return false;
    }
    markedObjects++;
    return true;
  }

  private boolean markLarge(long object) {
    boolean first = Header.markLarge(object);
    markedObjects += first ? 1 : 0;
    return first;
  }

  @Override
  void scanField(long slot) {
    int ref = Memory.getInt(slot);
    if (ref > 0 && !marks.get(ObjectLayout.address(base, ref))) {
      stack[top++] = ref;
    }
  }

  @Override
  void scanSlots(long first, int count) {
    if (count > SLICE_SLOTS) {
      push(Stretch.of(base, first, count));
    } else {
      arraySlotsScanned += count;
      pushSlice(first, count);
    }
  }

  /** Scans the start of a stretch, and puts the rest back. */
  private void slice(long stretch) {
    long first = Stretch.first(base, stretch);
    int count = Stretch.count(stretch);
    // Halving leaves the big parts low on the stack, where other tracers take from.
    while (count > SLICE_SLOTS) {
      int half = count / 2;
      stack[top++] = Stretch.of(base, first + (long) half * SLOT_BYTES, count - half);
      count = half;
    }
    scanSlots(first, count);
  }

  private void pushSlice(long first, int count) {
    for (long slot = first + (long) count * SLOT_BYTES; slot != first; ) {
      slot -= SLOT_BYTES;
      scanField(slot);
    }
    spillIfFull();
  }

  void spillIfFull() {
    while (top >= SPILL_ITEMS) {
      share();
    }
  }

  int backlog() {
    return top;
  }

  /** Moves the older half of the stack, which leads to the most work, to the pool. */
  void share() {
    int count = Math.min(top / 2, PACKET_ITEMS);
    long[] packet = Arrays.copyOf(stack, count);
    top -= count;
    System.arraycopy(stack, count, stack, 0, top);
    pool.put(packet);
  }

  /** Fills an empty stack. */
  @Override
  public void accept(long[] packet) {
    System.arraycopy(packet, 0, stack, 0, packet.length);
    top = packet.length;
  }
}
