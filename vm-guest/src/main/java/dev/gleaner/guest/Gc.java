package dev.gleaner.guest;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A program's say in its collector's work. Gleaner supplies the code of these methods. On any other
 * JVM the regions do nothing, and the rest throws {@link UnsupportedOperationException}.
 */
public final class Gc {
  /** What holds until it is closed. Open one in a {@code try}-with-resources statement. */
  public interface Region extends AutoCloseable {
    /**
     * Ends the region.
     *
     * @throws IllegalStateException if it was closed before, or as the method that opened it says.
     *     Nothing has changed then.
     */
    @Override
    void close();
  }

  private Gc() {}

  /**
   * Keeps the objects alive and in place, with everything that they reach now or come to reach.
   * Nulls are ignored. A thread must close its own preserve regions, innermost first; those still
   * open end with it.
   *
   * @throws UnsupportedOperationException if the collector cannot pin transitively
   */
  public static Region preserve(@Nullable Object... objects) {
    return () -> {};
  }

  /**
   * Keeps one object alive and in place. What it refers to may still move. Pins are counted, and
   * any thread may close them, in any order.
   *
   * @throws UnsupportedOperationException if the collector cannot pin
   */
  public static Region pin(Object object) {
    return () -> {};
  }

  /**
   * Keeps finalizers from starting, on any thread. Collections go on, and the backlog runs once the
   * last such region is closed. This never waits, so a finalizer that has started goes on. A thread
   * must close its own deferrals; those still open end with it.
   */
  public static Region deferFinalizers() {
    return () -> {};
  }

  /**
   * Has {@code action} run once when the object is dead, which may be right after its last use and
   * on this very thread. An object's actions run newest first, and their exceptions are dropped.
   *
   * <p>A value read from the object does not keep it alive: {@link #preserve} and {@link
   * java.lang.ref.Reference#reachabilityFence} do. So does an action that captures the object, for
   * ever; it should use its parameter.
   *
   * @return the object
   */
  public static <T> T onFinalize(T object, Consumer<? super T> action) {
    throw needsGleaner("onFinalize");
  }

  /** Returns an object's address, for diagnostics. It may change at any time, unless held. */
  public static long addressOf(Object object) {
    throw needsGleaner("addressOf");
  }

  /**
   * Returns the address of an array's first element, which holds until the array is let go.
   *
   * @throws IllegalArgumentException unless it is an array of a primitive type
   * @throws IllegalStateException unless it is pinned or preserved
   */
  public static long dataAddress(Object array) {
    throw needsGleaner("dataAddress");
  }

  private static UnsupportedOperationException needsGleaner(String method) {
    return new UnsupportedOperationException("Gc." + method + " works only under Gleaner");
  }
}
