package dev.gleaner.vm.runtime;

import static dev.gleaner.api.ObjectLayout.NULL;

import dev.gleaner.api.Memory;
import dev.gleaner.api.ObjectLayout;
import dev.gleaner.binding.Mutator;
import dev.gleaner.binding.SlotStack;
import dev.gleaner.compiler.host.SlowPaths;
import dev.gleaner.compiler.host.Trap;
import dev.gleaner.compiler.ir.Position;
import dev.gleaner.compiler.ir.Storage;
import dev.gleaner.vm.classes.GuestClass;
import dev.gleaner.vm.classes.GuestMethod;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** A guest thread: the mutator that compiled code gets as its hidden argument. */
public final class JavaThread extends Mutator {
  /** What a thread is doing, as the codes in {@code Thread.FieldHolder.threadStatus}. */
  public enum Status {
    RUNNABLE(0x005),
    BLOCKED(0x401),
    WAITING(0x191),
    TIMED_WAITING(0x1A1);

    final int code;

    Status(int code) {
      this.code = code;
    }
  }

  /** Stands for no time limit in {@link #await}. */
  public static final long FOREVER = Long.MAX_VALUE;

  /** The host stack that a native method and its call back into the guest are taken to use. */
  private static final int UPCALL_BYTES = 1024;

  /** The extra stack for making an exception or initializing a class. */
  private static final int RESERVE_BYTES = STACK_RESERVE_BYTES / 4;

  public final Vm vm;

  /** Set by {@code unpark}, and taken by {@code park}. */
  public final AtomicBoolean permit = new AtomicBoolean();

  /** The objects whose monitors this thread holds; see {@link Monitors}. */
  final SlotStack locks = new SlotStack();

  /** The root of the throwable that is unwinding this thread's stack. */
  final long thrown;

  /** The stack for the exception being made, when that was thrown somewhere else. */
  @Nullable List<Position> trapStack;

  /** Whether a class is being initialized on this thread. */
  boolean initializing;

  private final long threadObject;

  JavaThread(Vm vm, int stackBytes) {
    super(vm.heap, stackBytes);
    this.vm = vm;
    thrown = vm.heap.globals().add(NULL);
    threadObject = vm.heap.globals().add(NULL);
    vm.heap.addRoots(locks);
  }

  /** Returns the guest's {@code Thread}. */
  public int object() {
    return Memory.getInt(threadObject);
  }

  public void setObject(int thread) {
    Memory.putInt(threadObject, thread);
  }

  /** Allocates an instance, without initializing its class or calling a constructor. */
  public int newObject(GuestClass type) {
    vm.shapes.install(type);
    return SlowPaths.checkAllocated(allocate(type.typeId()));
  }

  public int newArray(GuestClass arrayClass, int length) {
    SlowPaths.checkLength(length);
    vm.shapes.install(arrayClass);
    return SlowPaths.checkAllocated(allocate(arrayClass.typeId(), length));
  }

  /** Returns a guest {@code byte[]} with the first {@code count} of these bytes. */
  public int newBytes(byte[] bytes, int count) {
    int array = newArray(vm.classes.load("[B"), count);
    Memory.putBytes(address(array) + Storage.ELEMENTS, bytes, count);
    return array;
  }

  /** Returns a guest array of the references that {@code element} makes, each by a safepoint. */
  public int newArray(String descriptor, int length, IntUnaryOperator element) {
    long top = top();
    long array = push(newArray(vm.classes.load(descriptor), length));
    for (int i = 0; i < length; i++) {
      int value = element.applyAsInt(i);
      write(Memory.getInt(array), Storage.ELEMENTS + (long) i * ObjectLayout.SLOT_BYTES, value);
    }
    setTop(top);
    return Memory.getInt(array);
  }

  public int length(int array) {
    return ObjectLayout.lengthAt(address(array));
  }

  /**
   * Calls a guest method, without dispatch and without initializing its class. Its parameters and
   * result must be references or integers.
   */
  public long call(GuestMethod method, long... arguments) {
    long top = top();
    try {
      return vm.code.invoker(method).call(this, top + advance(0, UPCALL_BYTES), arguments);
    } finally {
      setTop(top);
    }
  }

  /** Lends this thread more stack, until the top is set back to what this returns. */
  long borrowReserve() {
    long top = top();
    setTop(top - advance(0, (int) Math.min(RESERVE_BYTES, top >>> Integer.SIZE)));
    return top;
  }

  /**
   * Waits in a safe region until a condition holds or the time is up. Whoever makes it hold must
   * then call {@link #wake}. The condition is tested while running, so it may read the heap.
   */
  public void await(Status status, long nanos, BooleanSupplier condition) {
    long start = System.nanoTime();
    vm.threads.setStatus(this, status);
    for (long left = nanos;
        left > 0 && !condition.getAsBoolean();
        left = nanos - (System.nanoTime() - start)) {
      enterSafeRegion();
      LockSupport.parkNanos(left);
      leaveSafeRegion();
    }
    vm.threads.setStatus(this, Status.RUNNABLE);
  }

  /**
   * Tells whether this thread may stop what it is doing to run finalizers: it holds no monitor, and
   * is neither initializing a class nor in the middle of throwing.
   */
  boolean isFree() {
    return locks.size() == 0 && !initializing && trapStack == null && Memory.getInt(thrown) == NULL;
  }

  @Override
  protected void offerFinalizers(boolean exhausted) {
    if (exhausted) {
      vm.finalization.catchUp(this);
    } else {
      vm.finalization.offer(this);
    }
  }

  @Override
  protected List<String> describeStack() {
    StackTraceElement[] trace = thread().getStackTrace();
    List<String> frames = new ArrayList<>();
    if (trace.length > 0 && !vm.loader.getName().equals(trace[0].getClassLoaderName())) {
      frames.add(trace[0] + ", in Gleaner");
    }
    for (Position position : vm.loader.guestStack(trace)) {
      frames.add(Backtraces.format(position));
    }
    return frames;
  }

  /** Has this thread test its condition again. Any thread may call it. */
  public void wake() {
    LockSupport.unpark(thread());
  }

  /** Host work that may block, such as input and output. It must not touch the heap. */
  @FunctionalInterface
  public interface Blocking<T extends @Nullable Object> {
    T run() throws IOException;
  }

  /**
   * Does host work in a safe region, and turns its failure into the guest's {@code IOException}.
   */
  public <T extends @Nullable Object> T blocking(Blocking<T> work) {
    enterSafeRegion();
    try {
      return work.run();
    } catch (IOException e) {
      boolean standard = e.getClass().getName().startsWith("java.io.");
      throw new Trap(
          Type.getInternalName(standard ? e.getClass() : IOException.class), e.getMessage());
    } finally {
      leaveSafeRegion();
    }
  }

  @Override
  public void close() {
    vm.heap.removeRoots(locks);
    vm.heap.globals().release(thrown);
    vm.heap.globals().release(threadObject);
    super.close();
    locks.close();
  }
}
