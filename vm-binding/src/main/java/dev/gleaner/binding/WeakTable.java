package dev.gleaner.binding;

import static dev.gleaner.api.ObjectLayout.NULL;

import dev.gleaner.api.RootVisitor;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * A heap's weak references, ephemerons and finalizer registrations. Each is an entry, known by a
 * positive handle. The references live here and not in objects, so that no collector needs to know
 * about them. Only running mutators may call the public methods, and none is a safepoint.
 *
 * <p>An entry may have a <em>holder</em>: the object that stands for it in the program. It then
 * ends when its holder dies. Without one it lasts until it is {@linkplain #release released}.
 */
public final class WeakTable {
  /** When a referent is given up, from first to last. */
  public enum Strength {
    /** Once only soft or weaker references reach it, and memory is short. */
    SOFT,
    /** Once only weak or weaker references reach it, before its finalizers are queued. */
    WEAK,
    /** Once nothing reaches it, not even a queued finalizer. */
    PHANTOM
  }

  // An entry's ints.
  static final int REFERENT = 0;
  static final int VALUE = 1;
  static final int HOLDER = 2;
  static final int KIND = 3;
  private static final int ENTRY_INTS = 4;

  // Its kind: a strength's ordinal or one of these, perhaps with the flag NOTIFIES.
  static final int FINALIZER = 3;
  static final int RELEASED = 4;
  static final int NOTIFIES = 8;

  private static final int CHUNK_SHIFT = 10;
  private static final int CHUNK_ENTRIES = 1 << CHUNK_SHIFT;

  /** Entries that a minor collection must look at, oldest first. */
  final IntList young = new IntList();

  /** Entries all of whose objects are tenured, oldest first. */
  final IntList old = new IntList();

  // Chunks never move, so that reading an entry takes no lock.
  private volatile int[][] chunks = new int[1][];
  private final IntList free = new IntList();
  private int nextHandle = 1;
  private final SlotStack cleared = new SlotStack();

  WeakTable() {}

  /**
   * Makes a weak reference.
   *
   * @param holder its holder, or null
   * @param notify whether the holder joins {@link #pollCleared} when the referent is given up
   */
  public int add(Strength strength, int referent, int holder, boolean notify) {
    return add(
        strength.ordinal() | (notify && holder != NULL ? NOTIFIES : 0), referent, NULL, holder);
  }

  /** Makes a weak reference to {@code key} that keeps {@code value} alive while the key lives. */
  public int addEphemeron(int key, int value, int holder) {
    return add(Strength.WEAK.ordinal(), key, key > 0 ? value : NULL, holder);
  }

  /**
   * Has the object and {@code action} put on the heap's {@link FinalizerQueue}, once, when the
   * object is dead. The action is a reference, null or an immediate; it is kept alive but does not
   * keep the object alive. An object's finalizers are queued newest first.
   */
  public void addFinalizer(int object, int action) {
    add(FINALIZER, object, action, NULL);
  }

  private synchronized int add(int kind, int referent, int value, int holder) {
    int handle = free.isEmpty() ? newHandle() : free.pop();
    set(handle, REFERENT, referent);
    set(handle, VALUE, value);
    set(handle, HOLDER, holder);
    set(handle, KIND, kind);
    young.add(handle);
    return handle;
  }

  private int newHandle() {
    int chunk = nextHandle >>> CHUNK_SHIFT;
    if (chunk == chunks.length) {
      chunks = Arrays.copyOf(chunks, 2 * chunk);
    }
    if (chunks[chunk] == null) {
      chunks[chunk] = new int[CHUNK_ENTRIES * ENTRY_INTS];
    }
    return nextHandle++;
  }

  /** Returns the referent or key, or null once it has been given up. */
  public int referent(Mutator mutator, int handle) {
    return load(mutator, get(handle, REFERENT));
  }

  /** Returns an ephemeron's value, or null once its key has been given up. */
  public int value(Mutator mutator, int handle) {
    return load(mutator, get(handle, VALUE));
  }

  private static int load(Mutator mutator, int ref) {
    if (ref > 0) {
      mutator.context.weakLoadBarrier(ref);
    }
    return ref;
  }

  /** Compares the referent without keeping it alive. */
  public boolean refersTo(int handle, int ref) {
    return get(handle, REFERENT) == ref;
  }

  /** Gives up the referent now, with no notification. */
  public void clear(int handle) {
    set(handle, REFERENT, NULL);
    set(handle, VALUE, NULL);
  }

  /** Ends an entry. The handle must not be used again. */
  public void release(int handle) {
    clear(handle);
    set(handle, HOLDER, NULL);
    set(handle, KIND, RELEASED);
  }

  /** Takes the holder of a reference that a collection cleared, or returns null if none waits. */
  public synchronized int pollCleared() {
    int last = cleared.size() - 1;
    if (last < 0) {
      return NULL;
    }
    int holder = cleared.get(last);
    cleared.remove(last, 1);
    return holder;
  }

  /** Tells whether {@link #pollCleared} has a holder. Any thread may ask. */
  public synchronized boolean hasCleared() {
    return cleared.size() > 0;
  }

  int get(int handle, int field) {
    return chunks[handle >>> CHUNK_SHIFT][(handle & (CHUNK_ENTRIES - 1)) * ENTRY_INTS + field];
  }

  void set(int handle, int field, int value) {
    chunks[handle >>> CHUNK_SHIFT][(handle & (CHUNK_ENTRIES - 1)) * ENTRY_INTS + field] = value;
  }

  void free(int handle) {
    free.add(handle);
  }

  synchronized void addCleared(int holder) {
    cleared.push(holder);
  }

  void scanCleared(RootVisitor visitor) {
    cleared.scan(visitor);
  }

  void forEachReference(IntConsumer action) {
    for (IntList entries : List.of(old, young)) {
      for (int i = 0; i < entries.size(); i++) {
        for (int field = REFERENT; field <= HOLDER; field++) {
          action.accept(get(entries.get(i), field));
        }
      }
    }
  }

  void close() {
    cleared.close();
  }
}
