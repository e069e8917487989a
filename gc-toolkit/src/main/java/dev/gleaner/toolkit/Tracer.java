package dev.gleaner.toolkit;

import static dev.gleaner.api.ObjectLayout.SLOT_BYTES;

import dev.gleaner.api.Memory;
import dev.gleaner.api.ObjectLayout;
import dev.gleaner.api.TypeTable;
import java.util.Arrays;

/**
 * One thread's share of a trace. A collector's subclass says what becomes of each survivor.
 *
 * <p>The work is a private stack of items: marked objects that await their scan, and stretches of
 * reference arrays. Items are scanned into a batch of slots, and the headers behind the whole batch
 * are loaded before any is marked, so that their cache misses overlap.
 */
public abstract class Tracer {
  /** The most items that change hands at once. */
  static final int PACKET_ITEMS = 2048;

  private static final int BATCH_SLOTS = 32;
  private static final int BATCHES_PER_STEP = 16;
  private static final int SLICE_SLOTS = 128;

  /** The last item of a batch may overshoot it by a bitmap of fields and a slice. */
  private static final int MAX_BATCH_SLOTS = BATCH_SLOTS + Long.SIZE + SLICE_SLOTS;

  private static final int SPILL_ITEMS = 2 * PACKET_ITEMS;

  /** Room for what one batch adds: an item a slot, and the halves of a split array. */
  private static final int STACK_ITEMS = SPILL_ITEMS + 2 * MAX_BATCH_SLOTS + BATCH_SLOTS * 32;

  protected final long base;
  protected final TypeTable types;

  final BlockSpace space;

  /** The collector's byte of a small survivor. */
  int markBits;

  boolean moving;
  long markedObjects;
  long arraySlotsScanned;

  private final WorkPool pool;
  private final Tally tally;
  private final long[] stack = new long[STACK_ITEMS];
  private final long[] batch = new long[MAX_BATCH_SLOTS];
  private int top;
  private int epoch;
  private boolean parallel;

  /** Keeps the compiler from dropping the loads that fetch a batch's headers. */
  @SuppressWarnings("UnusedVariable")
  private int fetched;

  protected Tracer(TracingCollector collector) {
    base = collector.base();
    types = collector.types;
    space = collector.space;
    pool = collector.pool;
    tally = space.newTally();
  }

  /**
   * Makes a small, unmarked object survive, and returns its reference from now on. It must be
   * {@linkplain #mark marked} or {@linkplain CopyingTracer#evacuate evacuated}, and {@linkplain
   * #tally tallied}. Other tracers may be doing the same to it.
   *
   * @param object the address of {@code ref}
   */
  protected abstract int visit(int ref, long object, long header);

  /**
   * Called before each phase of a trace, while no other tracer is at work in another.
   *
   * @param moving false while pinned roots are marked, when nothing may move
   * @param parallel whether other tracers may work in this phase
   */
  protected void beginPhase(boolean moving, boolean parallel) {}

  /** Called when a cycle's trace is complete and weak references are forwarded. */
  protected void finish() {}

  /**
   * Marks an object where it is, and has it scanned. This takes no atomic instruction: tracers that
   * race only scan the object twice. So no other tracer may be evacuating it.
   */
  protected final void mark(int ref, long object, long header) {
    Header.setBitsAt(object, markBits);
    enqueue(ref, header);
  }

  /** Keeps the block of a survivor, and adds a positive amount to {@link BlockSpace#live}. */
  protected final void tally(long object, int amount) {
    tally.add(object, amount);
  }

  /** Returns the size of a small object. Its own header may have been overwritten by now. */
  protected final int sizeOf(long object, long header) {
    return (int) types.sizeOf((int) header & ObjectLayout.TYPE_MASK, ObjectLayout.lengthAt(object));
  }

  final void enterPhase(boolean moving, boolean parallel) {
    this.moving = moving;
    this.parallel = parallel;
    epoch = space.epoch;
    markBits = epoch | Header.UNLOGGED;
    beginPhase(moving, parallel);
  }

  /** Replaces a header, and returns what it was: {@code expected}, unless another tracer won. */
  final long claim(long object, long expected, long header) {
    if (parallel) {
      return Memory.compareAndExchangeLong(object, expected, header);
    }
    Memory.putLong(object, header);
    return expected;
  }

  final void enqueue(int ref, long header) {
    int type = (int) header & ObjectLayout.TYPE_MASK;
    long slots = types.slots(type) | types.flags(type);
    stack[top] = ref;
    top += (int) ((slots | -slots) >>> 63);
    markedObjects++;
  }

  private int trace(int ref) {
    long object = ObjectLayout.address(base, ref);
    long header = Memory.getLong(object);
    int bits = Header.bits(header);
    if ((bits & Header.EPOCH_MASK) == epoch) {
      return ref;
    }
    if ((bits & (Header.FORWARDED | Header.LARGE)) != 0) {
      return traceForwardedOrLarge(ref, object, header);
    }
    return visit(ref, object, header);
  }

  private int traceForwardedOrLarge(int ref, long object, long header) {
    if ((Header.bits(header) & Header.FORWARDED) != 0) {
      return (int) header;
    }
    // A large object is too costly to scan twice.
    if (claim(object, header, Header.withBits(header, markBits | Header.LARGE)) == header) {
      enqueue(ref, header);
    }
    return ref;
  }

  /** Makes an object survive. What it refers to waits for {@link #step}. */
  final void keepAlive(int ref) {
    trace(ref);
    spillIfFull();
  }

  /** Traces and updates slots anywhere in memory. What lies further waits for {@link #step}. */
  final void traceSlots(long first, int count) {
    for (int done = 0; done < count; done += SLICE_SLOTS) {
      long slice = first + (long) done * SLOT_BYTES;
      traceBatch(gatherSlots(slice, Math.min(SLICE_SLOTS, count - done), 0));
    }
  }

  /** Has a marked object scanned. */
  final void rescan(int ref) {
    stack[top++] = ref;
    spillIfFull();
  }

  /** Has consecutive slots of a marked object scanned. */
  final void rescan(long first, int count) {
    pushStretch(first, count);
    spillIfFull();
  }

  final void rescanFixedPart(long object) {
    traceBatch(gatherFixedPart(object, ObjectLayout.typeAt(object), 0));
  }

  /** Does a few microseconds of work, and tells whether this tracer has more. */
  final boolean step() {
    for (int batches = 0; batches < BATCHES_PER_STEP && top > 0; batches++) {
      traceBatch(gather());
    }
    return top > 0;
  }

  /** Scans items into the batch, and returns its size. */
  private int gather() {
    int size = 0;
    do {
      long item = stack[--top];
      if (item < 0) {
        size = gatherStretch(item, size);
        continue;
      }
      long object = ObjectLayout.address(base, (int) item);
      int type = ObjectLayout.typeAt(object);
      size =
          types.flags(type) == 0
              ? gatherFields(object, types.slots(type), size)
              : gatherIrregular(object, type, size);
    } while (size < BATCH_SLOTS && top > 0);
    return size;
  }

  private int gatherFields(long object, long bitmap, int size) {
    for (; bitmap != 0; bitmap &= bitmap - 1) {
      size = gatherSlot(object + (long) Long.numberOfTrailingZeros(bitmap) * SLOT_BYTES, size);
    }
    return size;
  }

  /** Adds a slot if it holds a reference, without a branch to mispredict. */
  private int gatherSlot(long slot, int size) {
    batch[size] = slot;
    return size + (int) (-(long) Memory.getInt(slot) >>> 63);
  }

  private int gatherSlots(long first, int count, int size) {
    for (int i = 0; i < count; i++) {
      size = gatherSlot(first + (long) i * SLOT_BYTES, size);
    }
    return size;
  }

  private int gatherIrregular(long object, int type, int size) {
    if ((types.flags(type) & TypeTable.REFERENCE_TAIL) != 0) {
      pushStretch(object + types.fixedBytes(type), ObjectLayout.lengthAt(object));
    }
    return gatherFixedPart(object, type, size);
  }

  private int gatherFixedPart(long object, int type, int size) {
    long slots = types.slots(type);
    if ((types.flags(type) & TypeTable.SLOT_LIST) == 0) {
      return gatherFields(object, slots, size);
    }
    for (long i = Memory.getInt(slots); i > 0; i--) {
      size = gatherSlot(object + Memory.getInt(slots + i * Integer.BYTES), size);
      if (size >= BATCH_SLOTS) {
        traceBatch(size);
        size = 0;
      }
    }
    return size;
  }

  /** A stretch is a negative item: its length above the sign, and its first slot's index below. */
  private void pushStretch(long first, int count) {
    stack[top++] = Long.MIN_VALUE | (long) count << Integer.SIZE | (first - base) / SLOT_BYTES;
  }

  private int gatherStretch(long item, int size) {
    long first = base + Integer.toUnsignedLong((int) item) * SLOT_BYTES;
    int count = (int) (item >>> Integer.SIZE) & Integer.MAX_VALUE;
    // Halving leaves the big parts low on the stack, where other tracers take from.
    while (count > SLICE_SLOTS) {
      int half = count / 2;
      pushStretch(first + (long) half * SLOT_BYTES, count - half);
      count = half;
    }
    arraySlotsScanned += count;
    return gatherSlots(first, count, size);
  }

  private void traceBatch(int size) {
    int headers = 0;
    for (int i = 0; i < size; i++) {
      headers += Memory.getInt(ObjectLayout.address(base, Memory.getInt(batch[i])));
    }
    fetched = headers;
    for (int i = 0; i < size; i++) {
      long slot = batch[i];
      int ref = Memory.getInt(slot);
      int traced = trace(ref);
      if (traced != ref) {
        Memory.putInt(slot, traced);
      }
    }
    spillIfFull();
  }

  private void spillIfFull() {
    if (top >= SPILL_ITEMS) {
      share();
    }
  }

  /** Returns what this tracer has {@linkplain #tally tallied} in the cycle under way. */
  final long tallied() {
    return tally.total();
  }

  final int backlog() {
    return top;
  }

  /** Moves the older half of the stack, which leads to the most work, to the pool. */
  final void share() {
    int count = Math.min(top / 2, PACKET_ITEMS);
    long[] packet = Arrays.copyOf(stack, count);
    top -= count;
    System.arraycopy(stack, count, stack, 0, top);
    pool.put(packet);
  }

  /** Fills an empty stack. */
  final void receive(long[] packet) {
    System.arraycopy(packet, 0, stack, 0, packet.length);
    top = packet.length;
  }
}
