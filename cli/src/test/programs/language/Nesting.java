import java.util.*;
import java.util.function.*;

/** Inner, local and anonymous classes, enums, field layout and flexible constructor bodies. */
public class Nesting {
  private String name;
  private int made;
  static Object garbage;

  static void churn() { for (int i = 0; i < 4; i++) garbage = new byte[1 << 20]; }

  Nesting(String name) { this.name = name; }

  class Inner {
    private final int id = ++made;
    class Innermost { String path() { return name + "/" + id + "/" + Nesting.this.made; } }
  }

  static class Outside extends Inner { Outside(Nesting outer) { outer.super(); } }

  Iterator<String> countdown(long from, double scale) {
    class Countdown implements Iterator<String> {
      long left = from;
      public boolean hasNext() { return left > 0; }
      public String next() { churn(); return name + left-- * scale; }
    }
    return new Countdown() { { left++; } };
  }

  enum Operation implements IntBinaryOperator {
    ADD("+") { public int applyAsInt(int a, int b) { return a + b; } },
    TIMES("*") { public int applyAsInt(int a, int b) { return a * b; } @Override public String toString() { return "times"; } };

    static final Map<String, Operation> BY_SYMBOL = new TreeMap<>();
    static { for (Operation o : values()) BY_SYMBOL.put(o.symbol, o); }
    final String symbol;
    Operation(String symbol) { this.symbol = symbol; }
  }

  enum Empty {}

  static class Narrow { byte a = -1; Object first = "first"; boolean b = true; }
  static class Mixed extends Narrow { long c = Long.MIN_VALUE + 1; char d = '\uffff'; Object second = new StringBuilder("second"); short e = -2; }
  static class Wide extends Mixed {
    byte f = 3; volatile double g = -0.5; float h = 1.5f; volatile Object third = List.of(3); volatile int i = -4; volatile byte j = -5;
    public String toString() { return a + " " + first + " " + b + " " + c + " " + (int) d + " " + second + " " + e + " " + f + " " + g + " " + h + " " + third + " " + i + " " + j; }
  }

  static class Shape {
    Shape(Object label) { churn(); System.out.println(label + " sees " + describe()); }
    String describe() { return "shape"; }
  }

  static class Square extends Shape {
    final int side;
    final StringBuilder early;
    String late = "late";

    Square(int side) {
      if (side < 0) throw new IllegalArgumentException("side " + side);
      this.side = side;
      early = new StringBuilder("early");
      churn();
      String label = "";
      for (int i = 0; i < side; i++) label += "#";
      super(side > 2 ? new StringBuilder(label) : "small");
    }

    Square(String side) {
      int parsed;
      try {
        parsed = Integer.parseInt(side);
      } catch (NumberFormatException e) {
        parsed = 1;
      }
      this(parsed);
    }

    String describe() { return side + " " + early + " " + late; }
  }

  public static void main(String[] args) {
    Nesting outer = new Nesting("outer");
    Inner.Innermost deep = outer.new Inner().new Innermost();
    Inner outside = new Outside(outer);
    churn();
    System.out.println(deep.path() + " " + outside.id);
    outer.countdown(2, 1.5).forEachRemaining(System.out::println);
    try {
      new Outside(null);
    } catch (NullPointerException e) {
      System.out.println("no outer instance");
    }
    var anonymous = new Object() { int count; int bump() { return ++count; } };
    System.out.println(anonymous.bump() + anonymous.bump() + " " + anonymous.getClass().getName());

    for (Operation o : Operation.values())
      System.out.println(o + " " + o.name() + " " + o.ordinal() + " " + o.applyAsInt(6, 7) + " " + o.getDeclaringClass() + " " + o.compareTo(Operation.ADD));
    System.out.println(Operation.BY_SYMBOL + " " + Operation.valueOf("TIMES") + " " + (Operation.values() != Operation.values()) + " "
        + Empty.values().length + Arrays.toString(Operation.class.getEnumConstants()) + " " + String.class.getEnumConstants());
    try {
      Operation.valueOf("MINUS");
    } catch (IllegalArgumentException e) {
      System.out.println(e.getMessage());
    }

    Wide wide = new Wide();
    churn();
    System.out.println(wide);
    wide.a = 0; wide.d = 0; wide.f = -128; wide.j++; wide.g *= 3; wide.third = new StringBuilder("young");
    churn();
    System.out.println(wide);

    System.out.println(new Square(3).describe() + " | " + new Square("x").describe());
    try {
      new Square("-2");
    } catch (IllegalArgumentException e) {
      System.out.println(e.getMessage());
    }
  }
}
