import java.util.*;
import java.util.function.Function;

/** A NullPointerException says what could not be done, and which expression was null. */
public class NullMessages {
  static NullMessages shared;
  static int[][] grid = new int[400][];
  NullMessages next;
  NullMessages[] children;
  long count;

  static NullMessages none(String a, Object[] b, StringBuilder c, List<String> d, long e) { return null; }

  static int one() { return 1; }

  void parameters(long wide, String text) { text.length(); }

  void reassigned(String text) {
    text = null;
    text.length();
  }

  void fields() { next.count++; }

  static void show(Runnable action) {
    try {
      action.run();
    } catch (NullPointerException e) {
      System.out.println(e.getMessage());
    }
  }

  public static void main(String[] args) {
    NullMessages one = new NullMessages(), chain = new NullMessages();
    NullMessages last = chain;
    for (int i = 0; i < 6; i++) last = last.next = new NullMessages();
    show(() -> one.parameters(1, null));
    show(() -> one.reassigned("text"));
    show(one::fields);
    show(() -> shared.count = 1);
    show(() -> one.children[0] = one);
    show(() -> System.out.println(one.children.length));
    show(() -> grid[300][0]++);
    show(() -> grid[one()][0] = 1);
    show(() -> grid[args.length + 1].clone());
    show(() -> { byte[] bytes = null; bytes[0] = 1; });
    show(() -> chain.next.next.next.next.next.next.next.fields());
    show(() -> none(null, null, null, null, 0).fields());
    show(() -> none(null, null, null, null, 0).next.fields());
    show(() -> { int unboxed = new HashMap<String, Integer>().get("absent"); });
    show(() -> (args.length == 0 ? shared : one.next).fields());
    show(() -> ((String) null).compareTo("text"));
    show(() -> { throw null; });
    show(() -> { synchronized (shared) {} });
    show(() -> "text".concat(null));
    show(() -> ((Function<String, Integer>) String::length).apply(null));
    show(() -> System.arraycopy(null, 0, grid, 0, 1));
    show(() -> Objects.requireNonNull(shared));
  }
}
