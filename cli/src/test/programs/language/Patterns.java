import java.util.*;

/** Records, sealed types, and pattern matching in instanceof and switch. */
public class Patterns {
  sealed interface Expr {}
  record Num(long value) implements Expr {}
  record Var(String name) implements Expr {}
  record Add(Expr left, Expr right) implements Expr {}
  record Mul(Expr left, Expr right) implements Expr {}
  enum Unit implements Expr { ZERO, ONE {} }

  record Everything(boolean z, byte b, char c, short s, int i, long j, float f, double d, String text, List<Integer> list) {}
  record Nothing() {}
  record Pair<A, B>(A first, B second) {}
  record Holder(int[] array) {}
  record Range(int low, int high) implements Comparable<Range> {
    Range { if (low > high) { int t = low; low = high; high = t; } }
    Range(int only) { this(only, only); }
    public int compareTo(Range o) { return Integer.compare(high - low, o.high - o.low); }
  }
  record Liar(int value) { public int value() { throw new IllegalStateException("accessor"); } }
  enum Level { LOW, MIDDLE, HIGH {} }

  static Object garbage;

  static Expr derive(Expr e) {
    return switch (e) {
      case Num _, Unit _ -> Unit.ZERO;
      case Var(String name) when name.equals("x") -> Unit.ONE;
      case Var _ -> Unit.ZERO;
      case Add(var l, var r) -> new Add(derive(l), derive(r));
      case Mul(var l, var r) -> new Add(new Mul(derive(l), r), new Mul(l, derive(r)));
    };
  }

  static Expr simplify(Expr e) {
    Expr inner = switch (e) {
      case Add(var l, var r) -> new Add(simplify(l), simplify(r));
      case Mul(var l, var r) -> new Mul(simplify(l), simplify(r));
      case Unit.ZERO -> new Num(0);
      case Unit.ONE -> new Num(1);
      default -> e;
    };
    return switch (inner) {
      case Add(Num(long a), Num(long b)) -> new Num(a + b);
      case Add(Num(long a), var r) when a == 0 -> r;
      case Add(var l, Num(long b)) when b == 0 -> l;
      case Mul(Num(long a), Num(long b)) -> new Num(a * b);
      case Mul(Num n, _) when n.value() == 0 -> n;
      case Mul(_, Num n) when n.value() == 0 -> n;
      case Mul(Num(long a), var r) when a == 1 -> r;
      case Expr other -> other;
    };
  }

  static String describe(Object o) {
    return switch (o) {
      case null -> "null";
      case Integer n when n > 10 -> "big " + n;
      case Integer n when n < 0 -> "negative";
      case Number n -> "number " + n;
      case Level.LOW -> "the lowest level";
      case Unit.ONE -> "the unit";
      case Enum<?> other -> "constant " + other;
      case int[] a -> "ints " + a.length;
      case CharSequence[] a -> "texts " + a.length;
      case Pair(Pair(var a, _), String s) -> "nested " + a + s;
      case Pair(var a, var b) -> "pair " + a + b;
      case CharSequence s when s.isEmpty() -> "empty";
      case Comparable<?> c -> "comparable " + c;
      default -> "other";
    };
  }

  static String level(Level level, boolean flag) {
    return switch (level) {
      case null -> "none";
      case LOW -> "low";
      case Level l when flag -> "flagged " + l;
      case Level.HIGH -> "high";
      case Level l -> "plain " + l;
    };
  }

  static String constants(String s, Integer n, Character c) {
    return switch (s) { case "a", "b" -> "listed"; case String t when t.length() > 3 -> "long"; case null, default -> "rest"; }
        + switch (n) { case 1, 1000 -> " listed"; case Integer m when m % 2 == 0 -> " even"; case Integer _ -> " odd"; }
        + switch (c) { case 'x' -> " x"; case Character d when Character.isDigit(d) -> " digit"; default -> " char"; };
  }

  static Everything everything(float f, double d, String text) {
    return new Everything(true, (byte) -1, 'c', (short) -2, 3, 1L << 40, f, d, text, new ArrayList<>(List.of(1, 2)));
  }

  public static void main(String[] args) {
    Expr e = new Var("x");
    for (int i = 1; i <= 4; i++) e = new Mul(new Add(e, new Num(i)), i % 2 == 0 ? new Var("y") : new Var("x"));
    for (int i = 0; i < 4; i++) {
      e = derive(e);
      for (int j = 0; j < 8; j++) garbage = new byte[1 << 20];
      Expr simple = simplify(e);
      System.out.println(simple + " " + simple.hashCode() + " " + simple.equals(simplify(e)));
    }
    for (Object o : new Object[] {null, 11, -1, 5, 2.5, Level.LOW, Level.HIGH, Unit.ZERO, Unit.ONE, new int[2], new String[3], new long[1],
        new Pair<>(new Pair<>(1, 2), "s"), new Pair<>(null, null), "", "text", new Range(9, 2), new Nothing()}) System.out.println(describe(o));
    for (Level l : new Level[] {null, Level.LOW, Level.MIDDLE, Level.HIGH}) System.out.println(level(l, false) + ", " + level(l, true));
    System.out.println(constants("b", 1000, 'x') + "; " + constants("longer", 4, '7') + "; " + constants(null, 3, '?'));

    Everything one = everything(Float.NaN, 0.0, null);
    System.out.println(one + " " + one.hashCode() + " " + one.equals(everything(Float.NaN, 0.0, null)) + " " + one.equals(everything(Float.NaN, -0.0, null))
        + " " + one.equals(everything(Float.NaN, 0.0, "t")) + " " + one.equals(null) + " " + one.equals("x"));
    int[] array = {1};
    System.out.println(new Nothing() + " " + new Nothing().hashCode() + " " + new Nothing().equals(new Nothing()) + " "
        + new Holder(array).equals(new Holder(array)) + " " + new Holder(array).equals(new Holder(array.clone())));
    record Local(Range range, Optional<String> note) {}
    System.out.println(new TreeSet<>(List.of(new Range(5, 1), new Range(3), new Range(0, 2))) + " " + new Local(new Range(1), Optional.empty()));
    Object liar = new Liar(4);
    try {
      if (liar instanceof Liar(int value)) System.out.println(value);
    } catch (MatchException m) {
      System.out.println(m + " from " + m.getCause() + " in " + liar);
    }
    if (!(liar instanceof Pair<?, ?> p) || p.first() == null) System.out.println("no pair");
  }
}
