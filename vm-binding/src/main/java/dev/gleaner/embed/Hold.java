package dev.gleaner.embed;

import dev.gleaner.api.Tail;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A pin or a preserve region, with the views of its arrays that native code may be given. */
public final class Hold implements Region {
  private final HeapThread thread;
  private final int preserveRegion;
  private final List<Long> pins = new ArrayList<>(1);
  private @Nullable Arena views;

  Hold(HeapThread thread, int preserveRegion, long pin) {
    this.thread = thread;
    this.preserveRegion = preserveRegion;
    if (pin != 0) {
      pins.add(pin);
    }
    thread.holds.add(this);
  }

  /**
   * Returns the memory of an object's tail of primitives. It works on this thread, in a safe region
   * too, until this is closed. The object is pinned that long, whatever else holds it.
   */
  @SuppressWarnings({"restricted", "MustBeClosedChecker"}) // The arena closes with this.
  public MemorySegment view(Value array) {
    thread.checkRunning();
    if (!thread.holds.contains(this)) {
      throw new IllegalStateException("the region is closed");
    }
    int ref = array.refFor(thread);
    Tail tail = array.type().tail();
    if (tail == Tail.REFERENCES) {
      throw new IllegalArgumentException(
          "native code must not see the references in " + array.type());
    }
    MemorySegment start = MemorySegment.ofAddress(array.at(tail, 0, 0));
    pins.add(thread.mutator.pin(ref));
    if (views == null) {
      views = Arena.ofConfined();
    }
    return start.reinterpret((long) array.length() * tail.elementBytes(), views, null);
  }

  /**
   * Lets the objects go, and invalidates the views. Closing it again does nothing.
   *
   * @throws IllegalStateException if this is a preserve region, and not the innermost
   */
  @Override
  public void close() {
    if (thread.isDetached()) {
      return;
    }
    thread.checkRunning();
    if (thread.holds.contains(this)) {
      closeViews();
      if (preserveRegion != 0) {
        thread.mutator.preserveEnd(preserveRegion);
      }
      release();
    }
  }

  void closeViews() {
    if (views != null) {
      views.close();
      views = null;
    }
  }

  void release() {
    pins.forEach(thread.mutator::unpin);
    thread.holds.remove(this);
  }
}
