import dev.gleaner.guest.CFunction;
import dev.gleaner.guest.Gc;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Hands managed arrays to the C library while another thread keeps collecting. Run it with {@code
 * -verbose:gc} to see how much each pause held in place.
 */
public final class CallingC {
  private static final int BYTES = 4096;

  private record Buffers(byte[] source, byte[] target) {}

  /** An array argument is pinned for the call. */
  @CFunction
  private static native long memset(byte[] array, int value, long bytes);

  /** An address holds for as long as its array is pinned or preserved. */
  @CFunction
  private static native long memcpy(long target, long source, long bytes);

  public static void main(String[] args) throws InterruptedException {
    AtomicBoolean done = new AtomicBoolean();
    Thread collector =
        Thread.ofPlatform()
            .start(
                () -> {
                  while (!done.get()) {
                    System.gc();
                  }
                });

    long sum = 0;
    for (int round = 0; round < 100; round++) {
      Buffers buffers = new Buffers(new byte[BYTES], new byte[BYTES]);
      memset(buffers.source(), round, BYTES);
      // The region holds everything that the record reaches.
      try (var _ = Gc.preserve(buffers)) {
        long source = Gc.dataAddress(buffers.source());
        long target = Gc.dataAddress(buffers.target());
        for (int offset = 0; offset < BYTES; offset += 64) {
          memcpy(target + offset, source + offset, 64);
        }
      }
      if (!Arrays.equals(buffers.source(), buffers.target())) {
        throw new AssertionError("round " + round + " was copied wrongly");
      }
      sum += buffers.target()[BYTES - 1];
    }
    done.set(true);
    collector.join();
    System.out.println("sum of the last bytes: " + sum);
  }
}
