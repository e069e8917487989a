package dev.gleaner.vm.jdk;

import java.lang.ref.PhantomReference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.SoftReference;
import org.jspecify.annotations.Nullable;

/** A reference keeps its referent in the heap's weak table, where no collector traces it. */
@SuppressWarnings({"NullAway.Init", "ReachabilityFenceUsage"})
class ReferencePatch {
  static Object processPendingLock;
  volatile ReferenceQueue<?> queue;

  /** The entry in the weak table, or zero if the referent was null from the start. */
  @Inject int handle;

  @Inject
  native int register(Object referent, int strength, boolean notify);

  @Inject
  static native @Nullable Object load(int handle);

  @Inject
  static native boolean compare(int handle, @Nullable Object object);

  @Inject
  static native void erase(int handle);

  @Inject
  static native Object takeCleared();

  native void enqueueFromPending();

  @Substitute
  void constructor(@Nullable Object referent, @Nullable ReferenceQueue<?> queue) {
    this.queue = queue != null ? queue : ReferenceQueuePatch.NULL_QUEUE;
    if (referent != null) {
      if (queue != null) {
        ReferenceHandler.ensureStarted();
      }
      Object self = this;
      // The ordinals of WeakTable.Strength.
      int strength = self instanceof SoftReference ? 0 : self instanceof PhantomReference ? 2 : 1;
      handle = register(referent, strength, queue != null);
    }
  }

  // In each of these, the entry lasts only as long as this object does.

  @Substitute
  @Nullable Object get() {
    Object referent = handle == 0 ? null : load(handle);
    java.lang.ref.Reference.reachabilityFence(this);
    return referent;
  }

  @Substitute
  boolean refersTo0(@Nullable Object object) {
    return hasReferent(object);
  }

  @Substitute
  void clear0() {
    dropReferent();
  }

  @Inject
  boolean hasReferent(@Nullable Object object) {
    boolean same = handle == 0 ? object == null : compare(handle, object);
    java.lang.ref.Reference.reachabilityFence(this);
    return same;
  }

  @Inject
  void dropReferent() {
    if (handle != 0) {
      erase(handle);
    }
    java.lang.ref.Reference.reachabilityFence(this);
  }

  @Substitute
  static void startReferenceHandlerThread(ThreadGroup group) {}
}
