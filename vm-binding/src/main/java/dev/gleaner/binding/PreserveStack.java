package dev.gleaner.binding;

import static dev.gleaner.api.ObjectLayout.SLOT_BYTES;

import dev.gleaner.api.Memory;
import dev.gleaner.api.RootVisitor;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * One mutator's open preserve regions. A region's frame is its token, a link to the frame before,
 * and its slots. Tokens and links are negative, so the whole stack can be reported as roots.
 *
 * <p>Compiled code inlines {@link #begin}, {@link #set} and {@link #end}. None is a safepoint, and
 * only the mutator's own thread may call them.
 */
public final class PreserveStack {
  /** What to tell whoever {@link #end} refuses. */
  public static final String MISUSE =
      "a preserve region must be closed once, by the thread that opened it, innermost first";

  private static final int LINK = SLOT_BYTES;
  private static final int SLOTS = 2 * SLOT_BYTES;

  /** Tokens come from the heap in batches, so that no two threads' regions share one. */
  private static final int TOKEN_BATCH = 1 << 12;

  private static final int GROWTH_BYTES = 1 << 10;

  private final AtomicInteger tokens;
  private final int capacity;
  private final long base;

  // Offsets. The first frame stands for no region, and has the token zero.
  private int innermost;
  private int top = SLOTS;

  /** Everything below is a reference that the last pause saw, or was written since, or is none. */
  private volatile int initialized;

  private int limit;
  private int lastToken = -1;

  PreserveStack(AtomicInteger tokens, int capacity) {
    this.tokens = tokens;
    this.capacity = capacity;
    base = Memory.allocate(capacity);
    extendTo(top);
  }

  /**
   * Opens a region, and returns its token. Each of its slots must be {@linkplain #set set} before
   * the next safepoint.
   *
   * @throws IllegalStateException if the stack is full
   */
  public int begin(int slots) {
    int region = tryBegin(slots);
    if (region == 0) {
      throw new IllegalStateException("the preserve stack is full");
    }
    return region;
  }

  /** Like {@link #begin}, but returns zero if the stack is full. */
  public int tryBegin(int slots) {
    int frame = top;
    long end = frame + SLOTS + (long) slots * SLOT_BYTES;
    if ((end > limit || (~lastToken & (TOKEN_BATCH - 1)) == 0) && !refill(end)) {
      return 0;
    }
    int token = ++lastToken;
    Memory.putInt(base + frame, token);
    Memory.putInt(base + frame + LINK, ~innermost);
    innermost = frame;
    top = (int) end;
    return token;
  }

  private boolean refill(long end) {
    if (end > capacity) {
      return false;
    }
    extendTo((int) end);
    if ((~lastToken & (TOKEN_BATCH - 1)) == 0) {
      lastToken = tokens.getAndAdd(TOKEN_BATCH) | Integer.MIN_VALUE;
    }
    return true;
  }

  private void extendTo(int end) {
    if (end > limit) {
      int extended = Math.min(capacity, end + GROWTH_BYTES);
      Memory.fill(base + limit, extended - limit, (byte) 0);
      limit = extended;
      initialized = extended;
    }
  }

  /** Stores a reference, null or an immediate in a slot of a region that is open. */
  public void set(int region, int slot, int ref) {
    long frame = base + innermost;
    while (Memory.getInt(frame) != region) {
      frame = base + ~Memory.getInt(frame + LINK);
    }
    Memory.putInt(frame + SLOTS + (long) slot * SLOT_BYTES, ref);
  }

  /** Closes a region if it is the innermost, and tells whether it was. */
  public boolean end(int region) {
    int frame = innermost;
    if (Memory.getInt(base + frame) != region || frame == 0) {
      return false;
    }
    innermost = ~Memory.getInt(base + frame + LINK);
    top = frame;
    return true;
  }

  /** Reports the roots in a pause, and erases what closed regions left behind. */
  void scan(RootVisitor visitor) {
    visitor.visit(base, top / SLOT_BYTES);
    limit = Math.min(limit, top + GROWTH_BYTES);
    initialized = limit;
    Memory.fill(base + top, limit - top, (byte) 0);
  }

  /**
   * Adds the roots, innermost last, for any running mutator. The owner may be at work on them, but
   * each is a valid reference all the same.
   */
  void addRootsTo(IntList roots) {
    int end = Math.min(top, initialized);
    for (int offset = 0; offset < end; offset += SLOT_BYTES) {
      roots.add(Memory.getInt(base + offset));
    }
  }

  void close() {
    Memory.free(base);
  }
}
