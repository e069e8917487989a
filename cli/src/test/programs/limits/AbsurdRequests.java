import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.function.Supplier;

/** A request beyond the heap, or whose size overflows, fails at once and harms nothing. */
public class AbsurdRequests {
  static void request(String name, Supplier<Object> allocation) {
    try {
      System.out.println(name + " gave " + allocation.get().getClass());
    } catch (OutOfMemoryError e) {
      System.out.println(name + ": " + e + ", then " + new int[100].length);
    }
  }

  public static void main(String[] args) {
    int limit = (int) Runtime.getRuntime().maxMemory();
    request("the limit and a byte", () -> new byte[limit + 1]);
    request("the limit in references", () -> new Object[limit / 4 + 1]);
    request("2^31 bytes", () -> new char[1 << 30]);
    request("2^32 bytes", () -> new int[1 << 30]);
    request("2^32 bytes and a few", () -> new long[(1 << 29) + 1]);
    request("2^32 bytes of references", () -> new String[1 << 30]);
    request("nearly 2^34 bytes", () -> new double[Integer.MAX_VALUE - 8]);
    request("the longest array", () -> new byte[Integer.MAX_VALUE]);
    request("2^62 bytes", () -> new int[1 << 30][1 << 30]);
    request("by reflection", () -> Array.newInstance(long.class, 1 << 29));
    request("a copy", () -> Arrays.copyOf(new Object[1], 1 << 30));
    request("a string", () -> "ab".repeat(1 << 29));
    request("a quarter of the heap", () -> new byte[limit / 4]);
  }
}
