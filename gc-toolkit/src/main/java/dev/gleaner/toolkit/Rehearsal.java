package dev.gleaner.toolkit;

import static dev.gleaner.api.ObjectLayout.NULL;
import static dev.gleaner.api.ObjectLayout.SLOT_BYTES;

import dev.gleaner.api.Binding;
import dev.gleaner.api.Cause;
import dev.gleaner.api.CollectionRequest;
import dev.gleaner.api.Collector;
import dev.gleaner.api.CollectorConfig;
import dev.gleaner.api.CollectorProvider;
import dev.gleaner.api.ConfigurationException;
import dev.gleaner.api.Memory;
import dev.gleaner.api.MutatorContext;
import dev.gleaner.api.MutatorThread;
import dev.gleaner.api.ObjectLayout;
import dev.gleaner.api.RootKind;
import dev.gleaner.api.RootVisitor;
import dev.gleaner.api.Tail;
import dev.gleaner.api.TypeTable;
import dev.gleaner.api.WeakForwarder;
import dev.gleaner.api.WeakTracer;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * A tiny runtime with a heap of its own, whose collections get the JIT to compile a collector.
 *
 * <p>It tries to take every branch of a cycle. HotSpot leaves out a branch that it has never seen
 * taken, and falls back to the interpreter, in the middle of a pause, when it is.
 */
final class Rehearsal implements Binding, MutatorThread, AutoCloseable {
  private static final long HEAP_BYTES = 4L << 20;
  private static final int LEFT = 8;
  private static final int RIGHT = 12;
  private static final int ELEMENTS = 12;
  private static final int TABLE_LENGTH = 2500;
  private static final int MIXED_OBJECTS = 1500;
  private static final int COMB_TEETH = 5000;

  // The roots.
  private static final int PRESERVED = 0;
  private static final int PINNED = 1;
  private static final int COMB = 2;
  private static final int TOOTH = 3;
  private static final int TABLE = 4;
  private static final int FIRST_MIXED = 5;
  private static final int ROOTS = 100;

  private final TypeTable types = new TypeTable();
  private final int pair = types.define(16, Tail.NONE, LEFT, RIGHT);
  private final int array = types.define(ELEMENTS, Tail.REFERENCES);
  private final int numbers = types.define(ELEMENTS, Tail.INTS);
  private final int record = types.define(40, Tail.NONE, LEFT, RIGHT, 24);
  private final int wide = types.define(320, Tail.NONE, LEFT, RIGHT, 300);
  private final long roots = Memory.allocateZeroed((long) ROOTS * SLOT_BYTES);
  private final Random random = new Random(1);
  private final Collector collector;
  private final MutatorContext context;

  @SuppressWarnings("NullAway") // A new collector may only ask for the types.
  Rehearsal(CollectorProvider provider, CollectorConfig real) {
    int threads = Math.min(2, real.threads());
    collector =
        provider.create(
            new CollectorConfig(0, HEAP_BYTES, threads, false, false, real.options()), this);
    context = collector.attach(this);
  }

  /** Allocates some hundred kilobytes of varied shapes, and collects them in varied ways. */
  void play(int round) {
    if (round % 8 == 0) {
      setRoot(TABLE, allocate(array, TABLE_LENGTH));
      growComb();
    }
    for (int i = 0; i < MIXED_OBJECTS; i++) {
      addObject(i % 2 == round % 2 && round % 3 != 0);
    }
    context.collect(new CollectionRequest(Cause.ALLOCATION, false, false));
    setRoot(PRESERVED, allocate(pair, 0));
    setRoot(PINNED, allocate(record, 0));
    context.collect(new CollectionRequest(Cause.ALLOCATION, round % 2 == 0, round % 8 == 2));
    setRoot(COMB, round % 8 < 4 ? root(COMB) : NULL);
  }

  /** Makes a list whose side branches pile up until a tracer's stack spills. */
  private void growComb() {
    for (int i = 0; i < COMB_TEETH; i++) {
      setRoot(TOOTH, allocate(pair, 0));
      int spine = allocate(pair, 0);
      store(spine, LEFT, root(TOOTH));
      store(spine, RIGHT, root(COMB));
      setRoot(COMB, spine);
    }
  }

  /** Adds an object of any kind, and stores it into an old object and a large one. */
  private void addObject(boolean scattered) {
    if (scattered) {
      allocate(numbers, random.nextInt(150));
    }
    int kind = random.nextInt(64);
    int length = random.nextInt(kind % 8 == 0 ? 200 : 10);
    int type =
        kind < 12 ? numbers : kind < 18 ? array : kind < 40 ? pair : kind < 63 ? record : wide;
    int object = allocate(type, type == numbers || type == array ? length : 0);
    int root = FIRST_MIXED + random.nextInt(ROOTS - FIRST_MIXED);
    int element = ELEMENTS + random.nextInt(TABLE_LENGTH) * SLOT_BYTES;
    int other = Memory.getInt(address(root(TABLE)) + element);
    if (other != NULL && ObjectLayout.typeAt(address(other)) == record) {
      store(other, RIGHT, object);
      setRoot(root, other);
    }
    if (type == pair) {
      store(object, LEFT, root(root));
      store(object, RIGHT, kind % 4 == 0 ? root(TABLE) : NULL);
    }
    store(root(TABLE), element, object);
  }

  private int allocate(int type, int length) {
    int ref = context.allocate(types.sizeOf(type, length));
    if (ref == NULL) {
      throw new ConfigurationException("the collector needs a larger heap than the rehearsal's");
    }
    Memory.putInt(address(ref), type);
    Memory.putInt(address(ref) + ObjectLayout.LENGTH_OFFSET, length);
    return ref;
  }

  private void store(int object, int offset, int value) {
    Memory.putInt(address(object) + offset, value);
    if ((Header.bitsAt(address(object)) & Header.UNLOGGED) != 0) {
      context.writeBarrier(object, address(object) + offset, value);
    }
  }

  private long address(int ref) {
    return ObjectLayout.address(collector.base(), ref);
  }

  private long slot(int root) {
    return roots + (long) root * SLOT_BYTES;
  }

  private int root(int root) {
    return Memory.getInt(slot(root));
  }

  private void setRoot(int root, int ref) {
    Memory.putInt(slot(root), ref);
  }

  @Override
  public TypeTable types() {
    return types;
  }

  @Override
  public void scanRoots(RootKind kind, RootVisitor visitor) {
    if (kind == RootKind.MOVABLE) {
      visitor.visit(slot(COMB), ROOTS - COMB);
    } else {
      visitor.visit(slot(kind == RootKind.PINNED ? PINNED : PRESERVED), 1);
    }
  }

  @Override
  public boolean stopTheWorld(@Nullable MutatorThread requester) {
    return true;
  }

  @Override
  public boolean decideWeak(WeakTracer tracer) {
    return false;
  }

  @Override
  public void forwardWeak(WeakForwarder forwarder) {}

  @Override
  public void resumeTheWorld(Cause cause, boolean full) {}

  @Override
  public void enterSafeRegion() {}

  @Override
  public void leaveSafeRegion() {}

  @Override
  public void close() {
    context.detach();
    collector.close();
    Memory.free(roots);
    types.close();
  }
}
