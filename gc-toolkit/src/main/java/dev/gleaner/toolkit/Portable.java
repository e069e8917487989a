package dev.gleaner.toolkit;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.gleaner.api.Memory;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;
import java.lang.management.ManagementFactory;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Memory from the C standard library alone. A heap keeps what it has touched until it closes. */
final class Portable implements Platform {
  // Unlike zeroing by hand, calloc leaves fresh pages untouched.
  private static final MethodHandle CALLOC =
      link("calloc", FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG));
  private static final MethodHandle FREE = link("free", FunctionDescriptor.ofVoid(JAVA_LONG));

  @SuppressWarnings("restricted")
  private static MethodHandle link(String name, FunctionDescriptor descriptor) {
    Linker linker = Linker.nativeLinker();
    return linker.downcallHandle(linker.defaultLookup().findOrThrow(name), descriptor);
  }

  private static @Nullable Object call(MethodHandle function, Object... arguments) {
    try {
      return function.invokeWithArguments(arguments);
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public long map(long bytes) {
    return (Long) Objects.requireNonNull(call(CALLOC, bytes, 1L));
  }

  @Override
  public boolean mapAt(long address, long bytes) {
    return false;
  }

  @Override
  public void unmap(long address, long bytes) {
    call(FREE, address);
  }

  @Override
  public boolean reservesForFree() {
    return false;
  }

  @Override
  public void discard(long address, long bytes) {
    Memory.fill(address, bytes, (byte) 0);
  }

  @Override
  public void preferHugePages(long address, long bytes) {}

  @Override
  public long threadCpuNanos() {
    return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
  }
}
