import dev.gleaner.guest.Gc;
import java.lang.ref.WeakReference;
import support.Check;

/** Preserve regions and pins. The argument says whether the collector "moves" objects. */
public class Preserve {
  static final int ROUNDS = 6;

  static final class Node {
    Node next;
    byte[] data;
    int value;
  }

  static final class Point {
    int x;
  }

  // Objects that only statics hold, since the stack would pin them.
  static Node root;
  static Object control;
  static boolean moves;

  /** Runs minor and full collections, each after a set-up that returns an address to watch. */
  static void keepsItsAddress(String what, java.util.function.LongSupplier setUp, java.util.function.LongSupplier now) {
    int controlMoves = 0;
    for (int round = 0; round < ROUNDS; round++) {
      long before = setUp.getAsLong();
      control = new Node();
      long controlBefore = Gc.addressOf(control);
      if (round % 3 == 2) System.gc();
      else Check.fillNursery();
      Check.that(now.getAsLong() == before, what + " keeps its address");
      controlMoves += Gc.addressOf(control) != controlBefore ? 1 : 0;
    }
    Check.that(moves == controlMoves > 0, "an object beside " + what + " moves only if it may");
  }

  static void youngObjectBehindOldPreservedOnes() {
    root = new Node();
    root.next = new Node();
    System.gc();
    try (var _ = Gc.preserve(root)) {
      keepsItsAddress("a young object behind old ones", () -> Gc.addressOf(root.next.next = new Node()), () -> Gc.addressOf(root.next.next));
    }
  }

  static void youngClosure() {
    Gc.Region[] open = {Gc.preserve()};
    keepsItsAddress("a young preserved object's child", () -> {
      open[0].close();
      root = new Node();
      root.next = new Node();
      open[0] = Gc.preserve(null, root);
      return Gc.addressOf(root.next);
    }, () -> Gc.addressOf(root.next));
    open[0].close();
  }

  static void pinsAreCountedAndHoldNoChild() throws InterruptedException {
    root = new Node();
    Gc.Region first = Gc.pin(root);
    Gc.Region second = Gc.pin(root);
    first.close();
    long address = Gc.addressOf(root);
    int childMoves = 0;
    for (int round = 0; round < ROUNDS; round++) {
      long child = Gc.addressOf(root.next = new Node());
      Check.fillNursery();
      childMoves += Gc.addressOf(root.next) != child ? 1 : 0;
    }
    Check.that(Gc.addressOf(root) == address, "a pinned object stays");
    Check.that(moves == childMoves > 0, "a pinned object's child moves");
    Check.onAnotherThread(second::close);
    Check.fails(IllegalStateException.class, "only once", second::close);
  }

  static boolean isHeld(Object array) {
    try {
      return Gc.dataAddress(array) > Gc.addressOf(array);
    } catch (IllegalStateException e) {
      return false;
    }
  }

  static long leaveByReturn(byte[] data) {
    try (var _ = Gc.preserve(data)) {
      return Gc.dataAddress(data);
    }
  }

  static void regionsNestAndCloseOnEveryExit() {
    byte[] outer = new byte[8];
    byte[] inner = new byte[8];
    try (var _ = Gc.preserve(outer)) {
      for (int i = 0; ; i++) {
        try (var _ = Gc.preserve(inner)) {
          Check.that(isHeld(outer) && isHeld(inner), "both regions hold");
          if (i == 0) continue;
          if (i == 1) throw new ArithmeticException();
          if (i == 3) break;
        } catch (ArithmeticException e) {
          Check.that(!isHeld(inner), "a throw closes a region");
        }
      }
      Check.that(isHeld(outer) && !isHeld(inner), "continue and break close a region");
    }
    Check.that(leaveByReturn(inner) != 0 && !isHeld(inner) && !isHeld(outer), "a return closes a region");
    Check.fails(StackOverflowError.class, "", () -> descend(outer));
    Check.that(!isHeld(outer), "a stack overflow closes every region");
  }

  static void descend(Object object) {
    try (var _ = Gc.preserve(object)) {
      descend(object);
    }
  }

  static byte[] first;
  static byte[] second;

  static void scalarsStillPin() {
    first = new byte[8];
    second = new byte[8];
    Node holder = new Node();
    holder.data = first;
    try (var _ = Gc.preserve(holder)) {
      long address = Gc.dataAddress(first);
      Check.fillNursery();
      Check.that(Gc.dataAddress(first) == address && !isHeld(second), "a field of scalars is pinned");
      second = new byte[8];
      holder.data = second;
      address = Gc.dataAddress(second);
      Check.fillNursery();
      Check.that(Gc.dataAddress(second) == address && !isHeld(first), "the pin follows the field");
    }
    holder.data = first;
    Check.that(!isHeld(first) && !isHeld(second), "and ends with its region");
  }

  static void aRegionAloneKeepsItsObject() {
    WeakReference<Object> weak = new WeakReference<>(first = new byte[100]);
    try (var _ = Gc.preserve(first)) {
      first = null;
      System.gc();
      Check.that(!weak.refersTo(null), "a preserved object lives");
    }
    System.gc();
    Check.that(weak.refersTo(null), "and dies after its region");
  }

  static void closeOutOfOrder() {
    Gc.Region outer = Gc.preserve(new Point());
    Gc.Region inner = Gc.preserve(new Point());
    try {
      outer.close();
    } finally {
      inner.close();
      outer.close();
    }
  }

  static void closeTwice() {
    try (Gc.Region region = Gc.preserve(new Point())) {
      region.close();
    }
  }

  static void misuseIsAnException() throws InterruptedException {
    Check.fails(IllegalStateException.class, "innermost first", Preserve::closeOutOfOrder);
    Check.fails(IllegalStateException.class, "closed once", Preserve::closeTwice);
    byte[] data = new byte[1];
    try (Gc.Region region = Gc.preserve(data)) {
      Check.onAnotherThread(() -> {
        try (var _ = Gc.preserve(new Object[] {root})) {
          Check.fails(IllegalStateException.class, "by the thread that opened it", region::close);
        }
        Check.that(isHeld(data), "every thread sees what one preserves");
      });
    }
    Check.onAnotherThread(() -> Check.sink = Gc.preserve(data));
    while (isHeld(data)) Thread.yield();
    Check.fails(IllegalStateException.class, "pin or preserve", () -> Gc.dataAddress(data));
    Check.fails(IllegalArgumentException.class, "java.lang.String[]", () -> Gc.dataAddress(new String[1]));
    Check.fails(NullPointerException.class, "", () -> Gc.pin(null));
  }

  public static void main(String[] args) throws InterruptedException {
    moves = args[0].equals("moves");
    youngObjectBehindOldPreservedOnes();
    youngClosure();
    pinsAreCountedAndHoldNoChild();
    regionsNestAndCloseOnEveryExit();
    scalarsStillPin();
    aRegionAloneKeepsItsObject();
    misuseIsAnException();
    System.out.println("ok");
  }
}
