/** Methods whose frames, polls and allocations the tests look at. */
public class Frames {
  static final class Box {
    Object item;
    int count;
    byte small;
  }

  static Object sink;

  static void call(Object a, Object b) {
    for (int i = 0; i < 3; i++) sink = i == 0 ? a : b;
  }

  static Object make() {
    call(null, null);
    call(null, null);
    return sink;
  }

  static int leaf(Box box, int[] numbers) {
    return box.count + numbers[0];
  }

  static int fib(int n) {
    return n < 2 ? n : fib(n - 1) + fib(n - 2);
  }

  static void passesOn(Object a, Object b) {
    call(a, b);
  }

  static void pairsInTurn() {
    Object a = make();
    Object b = make();
    make();
    call(a, b);
    Object c = make();
    Object d = make();
    make();
    call(c, d);
  }

  static void invariantAndTemporary(Object invariant, int turns) {
    while (turns-- > 0) {
      call(invariant, null);
      Object temporary = make();
      make();
      call(temporary, null);
    }
  }

  static int sum(int[] numbers) {
    int sum = 0;
    for (int number : numbers) sum += number;
    return sum;
  }

  static void spin(Box box) {
    while (box.item == null) box.count++;
  }

  static Object scalars(int turns) {
    Box outer = new Box();
    Box inner = new Box();
    outer.item = inner;
    inner.item = make();
    while (turns-- > 0) {
      make();
      inner.count++;
    }
    return inner.count > 2 ? ((Box) outer.item).item : null;
  }

  static Object variableIndex(int index) {
    Object[] items = new Object[4];
    items[index] = make();
    make();
    return items[0];
  }

  static long addressTaken() {
    return dev.gleaner.guest.Gc.addressOf(new Box());
  }

  static final class Point {
    int x;
  }

  static int preservesNoReference(int x) {
    Point point = new Point();
    try (var _ = dev.gleaner.guest.Gc.preserve(point, null)) {
      point.x = fib(x);
    }
    return point.x;
  }

  static void preservesAField(Object first, Object second) {
    Box box = new Box();
    box.item = first;
    try (var _ = dev.gleaner.guest.Gc.preserve(box)) {
      make();
      box.item = second;
      make();
    }
    box.item = first;
  }
}
