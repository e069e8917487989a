package dev.gleaner.vm.jdk;

import org.jspecify.annotations.Nullable;

@SuppressWarnings("NullAway.Init")
final class ThreadPatch {
  /** The id of the host thread while this one is alive, and otherwise zero. */
  volatile long eetop;

  volatile String name;
  ThreadFieldHolderPatch holder;

  @Inject Object @Nullable [] scopedValues;

  /** Where the JDK counts thread ids. */
  @Inject static long nextId;

  static native ThreadPatch currentThread();

  native void constructor(ThreadGroup group, String name);

  native void dispatchUncaughtException(Throwable uncaught);

  native void exit();

  @Inject
  native void spawn(String name, long stackBytes, boolean daemon);

  @Inject
  static native void unpark(long id);

  @Substitute
  void start0() {
    spawn(name, holder.stackSize, holder.daemon);
  }

  @Substitute
  void interrupt0() {
    unpark(eetop);
  }

  @Substitute
  static long getNextThreadIdOffset() {
    // The main thread's id is fixed, and the others follow it.
    nextId = Thread.currentThread().threadId() + 1;
    return UnsafePatch.getUnsafe().objectFieldOffset1(Thread.class, "nextId");
  }

  @Substitute
  static Object @Nullable [] scopedValueCache() {
    return currentThread().scopedValues;
  }

  @Substitute
  static void setScopedValueCache(Object[] cache) {
    currentThread().scopedValues = cache;
  }
}
