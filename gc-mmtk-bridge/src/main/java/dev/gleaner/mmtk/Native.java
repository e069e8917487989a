package dev.gleaner.mmtk;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Locale;
import java.util.function.LongBinaryOperator;

/** The functions of {@code native/src/api.rs}, which says what each takes and returns. */
enum Native {
  OPEN,
  ALLOCATE_ANCHOR,
  MAX_BUMP_BYTES,
  GAP_BYTES,
  CELL_BYTES,
  LOG_TABLE,
  ATTACH,
  DETACH,
  ALLOCATE,
  WRITE_BARRIER,
  WEAK_LOAD_BARRIER,
  REQUEST_COLLECTION,
  REQUEST_PAUSE,
  END_MARKING,
  SET_TARGET,
  RETIRE_BUFFERS,
  SURVIVES,
  FORWARD,
  IS_MAPPED,
  ALLOCATED_BYTES,
  HELD_BYTES,
  RESERVED_BYTES,
  PEAK_BYTES,
  WORKER_CPU_NANOS;

  /**
   * Each shape of downcall costs milliseconds to link, so one serves for all: a function ignores
   * the registers that it does not declare. It is not a critical call, because a function may wait
   * for a lock that a worker holds during an upcall.
   */
  @SuppressWarnings("restricted")
  private static final MethodHandle CALL =
      Linker.nativeLinker()
          .downcallHandle(FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG));

  @SuppressWarnings("ImmutableEnumChecker") // An address, with no content.
  private final MemorySegment function =
      Library.load().findOrThrow("gleaner_" + name().toLowerCase(Locale.ROOT));

  long call() {
    return call(0, 0, 0);
  }

  long call(long a) {
    return call(a, 0, 0);
  }

  long call(long a, long b) {
    return call(a, b, 0);
  }

  long call(long a, long b, long c) {
    try {
      return (long) CALL.invokeExact(function, a, b, c);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }

  /** Returns the address of a C function that calls {@code target}, which must never throw. */
  @SuppressWarnings("restricted")
  static long upcall(LongBinaryOperator target) {
    FunctionDescriptor shape = FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG);
    try {
      MethodHandle method =
          MethodHandles.publicLookup()
              .findVirtual(LongBinaryOperator.class, "applyAsLong", shape.toMethodType());
      return Linker.nativeLinker()
          .upcallStub(method.bindTo(target), shape, Arena.global())
          .address();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("LongBinaryOperator has changed", e);
    }
  }
}
