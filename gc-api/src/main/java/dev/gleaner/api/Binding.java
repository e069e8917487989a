package dev.gleaner.api;

import org.jspecify.annotations.Nullable;

/**
 * The runtime's hooks, which a collector calls. A pause goes:
 *
 * <ol>
 *   <li>{@link #stopTheWorld};
 *   <li>{@link #scanRoots} for each kind, and trace;
 *   <li>{@link #decideWeak}, and trace again, until it returns false;
 *   <li>{@link #forwardWeak}, once every survivor's new address is known;
 *   <li>{@link #resumeTheWorld}.
 * </ol>
 *
 * <p>Steps 2 to 4 may be repeated, as when a minor collection frees too little, or left out, as
 * when concurrent marking starts. Each step may come from another thread, but never two at once.
 */
public interface Binding {
  TypeTable types();

  /**
   * Brings every mutator to a halt with its roots published. None attaches or detaches until {@link
   * #resumeTheWorld}.
   *
   * @param requester the running mutator whose thread calls, from inside a safepoint; or null on
   *     any other thread. A requester counts as stopped, yet is still running when the world
   *     resumes: what it allocates during the pause is safe until it returns.
   * @return false if another pause was under way. That pause has then ended, the world is not
   *     stopped, and the caller should see whether it still needs one.
   */
  boolean stopTheWorld(@Nullable MutatorThread requester);

  /**
   * Reports each root of one kind exactly once, on the calling thread. It may be repeated, and then
   * reports the same slots. A kind that the collector has no {@link Capability} for is empty.
   */
  void scanRoots(RootKind kind, RootVisitor visitor);

  /**
   * Decides the fate of weak references, ephemerons and finalizers. Call it when nothing is left to
   * trace.
   *
   * @return whether it must be called again, after tracing from what it kept alive
   */
  boolean decideWeak(WeakTracer tracer);

  /**
   * Updates the binding's weak tables. Call it once after {@link #decideWeak} returned false, even
   * if nothing moved, and before the originals of moved objects are reused or poisoned. It adds
   * roots that are forwarded already, so a scan that updates roots must come before it.
   */
  void forwardWeak(WeakForwarder forwarder);

  /**
   * Ends the pause. The heap must be consistent, since the binding may verify it.
   *
   * @param full whether the whole heap was traced
   */
  void resumeTheWorld(Cause cause, boolean full);
}
