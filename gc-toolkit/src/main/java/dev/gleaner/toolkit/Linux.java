package dev.gleaner.toolkit;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.gleaner.api.Memory;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;

/** Memory by {@code mmap}, which can place a heap low and give pages back. */
final class Linux implements Platform {
  private static final long PROT_READ_WRITE = 0x3;
  private static final long MAP_PRIVATE_ANONYMOUS_NORESERVE = 0x2 | 0x20 | 0x4000;
  private static final long MAP_FIXED_NOREPLACE = 0x100000;
  private static final long MAP_FAILED = -1;
  private static final long MADV_DONTNEED = 4;
  private static final long MADV_HUGEPAGE = 14;
  private static final long CLOCK_THREAD_CPUTIME_ID = 3;

  /**
   * Each shape of downcall costs milliseconds to link, so one serves for all: integer arguments
   * travel in registers, and a function ignores those that it does not declare.
   */
  @SuppressWarnings("restricted")
  private static final MethodHandle CALL =
      Linker.nativeLinker()
          .downcallHandle(
              FunctionDescriptor.of(
                  JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG));

  private static final MemorySegment MMAP = find("mmap");
  private static final MemorySegment MUNMAP = find("munmap");
  private static final MemorySegment MADVISE = find("madvise");
  private static final MemorySegment CLOCK_GETTIME = find("clock_gettime");

  @Override
  public long map(long bytes) {
    long address = call(MMAP, 0, bytes, PROT_READ_WRITE, MAP_PRIVATE_ANONYMOUS_NORESERVE);
    return address == MAP_FAILED ? 0 : address;
  }

  @Override
  public boolean mapAt(long address, long bytes) {
    long flags = MAP_PRIVATE_ANONYMOUS_NORESERVE | MAP_FIXED_NOREPLACE;
    long result = call(MMAP, address, bytes, PROT_READ_WRITE, flags);
    if (result != address && result != MAP_FAILED) {
      // Before Linux 4.17 the flag is ignored, and the address is only a hint.
      unmap(result, bytes);
    }
    return result == address;
  }

  @Override
  public void unmap(long address, long bytes) {
    check("munmap", call(MUNMAP, address, bytes, 0, 0));
  }

  @Override
  public void discard(long address, long bytes) {
    check("madvise", call(MADVISE, address, bytes, MADV_DONTNEED, 0));
  }

  @Override
  public void preferHugePages(long address, long bytes) {
    call(MADVISE, address, bytes, MADV_HUGEPAGE, 0);
  }

  @Override
  public long threadCpuNanos() {
    long time = Memory.allocate(2 * Long.BYTES);
    try {
      check("clock_gettime", call(CLOCK_GETTIME, CLOCK_THREAD_CPUTIME_ID, time, 0, 0));
      return Memory.getLong(time) * 1_000_000_000 + Memory.getLong(time + Long.BYTES);
    } finally {
      Memory.free(time);
    }
  }

  @Override
  public boolean reservesForFree() {
    return true;
  }

  private static MemorySegment find(String name) {
    return Linker.nativeLinker().defaultLookup().findOrThrow(name);
  }

  /** The last two arguments are those of an anonymous {@code mmap}: no file, and no offset. */
  private static long call(MemorySegment function, long a, long b, long c, long d) {
    try {
      return (long) CALL.invokeExact(function, a, b, c, d, -1L, 0L);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }

  private static void check(String function, long result) {
    if ((int) result != 0) {
      throw new IllegalStateException(function + " failed");
    }
  }
}
