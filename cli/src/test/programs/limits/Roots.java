// stress: 256k

/** Shapes of code in which a compiler may lose a root, share its slot wrongly or keep a stale copy. */
public class Roots {
  static final class Box {
    int value;
    Box next;
    Box(int value) { this.value = value; }
    Box(Box a, Box b, Box c) { collect(); value = a.value * 100 + b.value * 10 + c.value; next = b; }
  }

  static Object garbage;
  static int calls;

  /** Causes young collections by allocating, and now and then asks for a full one. */
  static int collect() {
    for (int i = 0; i < 3; i++) garbage = new byte[1 << 20];
    if (++calls % 8 == 0) System.gc();
    return 1;
  }

  static Box fresh(int value) { collect(); return new Box(value); }

  static void loopInvariant() {
    Box invariant = new Box(7);
    for (int i = 0; i < 5; i++) {
      System.out.print(invariant.value + ":");
      Box temporary = new Box(100 + i);
      collect();
      System.out.print(temporary.value + " ");
    }
    System.out.println();
  }

  static void aliases(boolean flag) {
    Box x = new Box(1), y = x, z = flag ? x : new Box(2);
    Object widened = x;
    for (int i = 0; i < 4; i++) {
      collect();
      y.value += 10;
      ((Box) widened).value += 100;
      z.value += 1000;
    }
    System.out.println(x.value + " " + (x == y) + " " + (x == z) + " " + (widened == y));
  }

  static void rotation() {
    Box a = new Box(1), b = new Box(2), c = null;
    for (int i = 0; i < 7; i++) {
      Box t = a;
      a = b;
      b = c == null ? fresh(3) : c;
      c = t;
      if (i % 2 == 0) collect();
    }
    System.out.println(a.value + " " + b.value + " " + c.value);
  }

  static void operandStack() {
    Box made = new Box(fresh(1), fresh(2), fresh(3));
    Box[] array = {fresh(4), fresh(5), null};
    array[collect() + 1] = fresh(6);
    fresh(0).next = made.next.next = fresh(7);
    made.value += collect();
    System.out.println(made.value + " " + made.next.next.value + " " + array[0].value + array[1].value + array[2].value + " " + (made == (collect() > 0 ? made : null)));
  }

  static void onlyOnOnePath(int n) {
    Box rare = new Box(n), common = new Box(-n);
    if (n % 2 == 0) collect();
    try {
      if (n == 2) throw new IllegalStateException("" + collect());
      System.out.print(common.value + " ");
    } catch (IllegalStateException e) {
      collect();
      System.out.print(rare.value + " ");
    }
  }

  static void variableIndex() {
    Box[] local = new Box[6];
    for (int i = 0; i < local.length; i++) local[i * 5 % 6] = fresh(i);
    for (Box b : local) System.out.print(b.value);
    System.out.println();
  }

  /** An object that a collection has promoted is no longer fresh: stores into it need their barrier. */
  static void promotedWhileFresh() {
    Box holder = new Box(0);
    for (int i = 0; i < 8; i++) collect();
    holder.next = new Box(55);
    for (int i = 0; i < 8; i++) collect();
    System.out.println(holder.next.value);
  }

  static int manyFrames(int depth, Box inherited) {
    Box own = new Box(depth);
    int below = depth == 0 ? collect() + collect() + collect() : manyFrames(depth - 1, own);
    return below * 31 + own.value - inherited.value;
  }

  public static void main(String[] args) {
    loopInvariant();
    aliases(true);
    aliases(false);
    rotation();
    operandStack();
    for (int n = 0; n < 4; n++) onlyOnOnePath(n);
    variableIndex();
    promotedWhileFresh();
    System.out.println(manyFrames(3000, new Box(9)));
  }
}
