import dev.gleaner.guest.CFunction;
import dev.gleaner.guest.Gc;
import support.Check;

/** Calls of C, while another thread collects. */
public class CCalls {
  @CFunction static native long strlen(byte[] text);
  @CFunction static native long memset(long address, int value, long bytes);
  @CFunction("memcpy") static native long copy(long[] to, int[] from, long bytes);
  @CFunction("toupper") static native char upper(char letter);
  @CFunction(library = "libm.so.6") static native double ldexp(double value, int exponent);
  @CFunction static native float fabsf(float value);
  @CFunction static native long time(long[] result);
  @CFunction static native int pipe(int[] ends);
  @CFunction static native long read(int file, byte[] buffer, long bytes);
  @CFunction static native long write(int file, byte[] buffer, long bytes);

  @CFunction static native void noSuchFunction();
  @CFunction(library = "libnowhere.so") static native void inNoLibrary();
  @CFunction static native int puts(String text);
  @CFunction native int getpid();

  static byte[] buffer;
  static volatile boolean reading;

  /** The read returns only after collections, which it must neither block nor be hurt by. */
  static void aBlockedCallKeepsItsArrayInPlace() throws InterruptedException {
    int[] ends = new int[2];
    Check.that(pipe(ends) == 0, "a pipe opens");
    Thread writer = new Thread(() -> {
      while (!reading) Thread.onSpinWait();
      for (int i = 0; i < 3; i++) {
        Check.fillNursery();
        System.gc();
      }
      write(ends[1], new byte[] {4, 5, 6}, 3);
    });
    writer.start();
    buffer = new byte[3];
    reading = true;
    Check.that(read(ends[0], buffer, 3) == 3 && buffer[2] == 6, "C wrote into the array");
    writer.join();
  }

  static void anAddressAloneIsEnough() {
    long address;
    try (var _ = Gc.preserve(buffer = new byte[100])) {
      address = Gc.dataAddress(buffer);
      buffer = null;
      memset(address, 'x', 99);
      Check.fillNursery();
      System.gc();
      Check.that(lengthAt(address) == 99, "a preserved array outlives its references");
    }
  }

  @CFunction("strlen") static native long lengthAt(long address);

  public static void main(String[] args) throws InterruptedException {
    Check.that(strlen("seven77\0".getBytes()) == 7, "strlen");
    long[] wide = new long[1];
    copy(wide, new int[] {1, 2}, 8);
    Check.that(wide[0] == (2L << 32 | 1), "memcpy");
    Check.that(upper('a') == 'A' && ldexp(1.5, 4) == 24 && fabsf(-2.5f) == 2.5f && time(null) > 0, "primitives and null");
    aBlockedCallKeepsItsArrayInPlace();
    anAddressAloneIsEnough();
    Check.fails(UnsatisfiedLinkError.class, "has no 'noSuchFunction'", CCalls::noSuchFunction);
    Check.fails(UnsatisfiedLinkError.class, "'libnowhere.so' does not load", CCalls::inNoLibrary);
    Check.fails(UnsatisfiedLinkError.class, "C has no java.lang.String", () -> puts(""));
    Check.fails(UnsatisfiedLinkError.class, "must be static", () -> new CCalls().getpid());
    System.out.println("ok");
  }
}
