import java.io.Serializable;
import java.util.*;
import java.util.function.*;

/** Lambdas and method references of every kind, with each adaptation that linking them can need. */
public class Lambdas {
  interface Marker {}
  interface Source { Object get(); }
  interface TextSource { String get(); }
  interface BothSources extends Source, TextSource {}
  interface Takes<T> { String take(T value); }
  interface TakesText { String take(String value); }
  interface BothTakers extends Takes<String>, TakesText {}
  interface Narrowed extends Function<String, String> { String apply(String s); }
  interface Everything { String all(boolean z, byte b, char c, short s, int i, long j, float f, double d, Object o); }
  interface Widening { double widen(byte b, char c, int i, long j, float f); }
  interface Checked { void run() throws Exception; }
  interface Defaults {
    int base();
    default IntSupplier doubled() { return () -> 2 * base() + hidden(); }
    private int hidden() { return 1; }
    default IntSupplier viaPrivate() { return this::hidden; }
    static int constant() { return 5; }
  }

  static class Parent { String who() { return "parent"; } }
  static class Kid extends Parent {
    private final String name;
    private Kid() { this("nameless"); }
    Kid(String name) { this.name = name; }
    @Override String who() { return name; }
    private String whisper(int times) { return name.repeat(times); }
    List<Supplier<String>> views() { return List.of(this::who, super::who, () -> super.who() + whisper(2)); }
    class Toy { public String toString() { return name + "'s toy"; } }
    Supplier<Toy> toys() { return Toy::new; }
  }

  static Object garbage;

  static void churn() { for (int i = 0; i < 4; i++) garbage = new byte[1 << 20]; }
  static float sum(int a, long b, float c, double d, double e) { return (float) (a + b + c + d + e); }
  static long square(long n) { return n * n; }
  static String join(String first, Object... rest) { return first + Arrays.toString(rest); }
  static <T> T same(T value) { return value; }
  static Runnable stateless() { return () -> {}; }
  static <T extends Number & Comparable<T>> int compare(T a, T b) { ToIntBiFunction<T, T> f = T::compareTo; return f.applyAsInt(a, b); }

  static void failing(Checked action) {
    try {
      action.run();
      System.out.println("no exception");
    } catch (Exception e) {
      System.out.println(e.getClass().getName());
    }
  }

  static void captures(boolean z, byte b, char c, short s, int i, long j, float f, double d, StringBuilder o, int[] a) {
    Everything e = (z2, b2, c2, s2, i2, j2, f2, d2, o2) ->
        "" + z + b + c + s + i + j + f + d + o + a[0]++ + "|" + z2 + b2 + c2 + s2 + i2 + j2 + f2 + d2 + o2;
    churn();
    System.out.println(e.all(!z, b, 'y', s, -i, -j, -f, -d, null) + " " + a[0]);
  }

  static void references() {
    Kid kid = new Kid("kim");
    for (Supplier<String> view : kid.views()) System.out.println(view.get());
    Function<Parent, String> unbound = Parent::who;
    BiFunction<Kid, Integer, String> privately = Kid::whisper;
    Supplier<Kid> noArguments = Kid::new;
    Function<String, Parent> oneArgument = Kid::new;
    IntFunction<int[][]> arrays = int[][]::new;
    UnaryOperator<long[]> cloner = long[]::clone;
    ToIntFunction<List<?>> size = Collection::size;
    Function<Runnable, Class<?>> objectMethod = Runnable::getClass;
    ToIntFunction<CharSequence> interfaceHash = CharSequence::hashCode;
    BiFunction<String, Integer, String> varargs = Lambdas::join;
    Defaults defaults = Defaults::constant;
    churn();
    System.out.println(unbound.apply(kid) + " " + privately.apply(kid, 3) + " " + noArguments.get().who() + " " + oneArgument.apply("new").who() + " "
        + kid.toys().get() + " " + arrays.apply(3).length + " " + cloner.apply(new long[] {8})[0] + " " + size.applyAsInt(List.of(1, 2)) + " "
        + (objectMethod.apply(stateless()) == stateless().getClass()) + " " + interfaceHash.applyAsInt("ab") + " " + varargs.apply("v", 1) + " "
        + defaults.doubled().getAsInt() + " " + defaults.viaPrivate().getAsInt() + " " + compare(2.5, 1.5));
    failing(() -> unbound.apply(null));
    failing(() -> privately.apply(null, 1));
  }

  static void adaptations() {
    Widening widening = Lambdas::sum;
    Function<Integer, Long> unboxWidenBox = Lambdas::square;
    Function<Character, Object> fromChar = Lambdas::square;
    IntFunction<Object> box = Lambdas::same;
    IntUnaryOperator boxAndUnbox = Lambdas::same;
    ToLongFunction<Integer> unboxResultAndWiden = Lambdas::same;
    ToDoubleFunction<String> widenResult = String::length;
    Predicate<Boolean> truth = Lambdas::same;
    Function<String, Boolean> boxBoolean = String::isEmpty;
    BiFunction<String, Integer, Character> boxChar = String::charAt;
    Function<String, Byte> boxByte = Byte::parseByte;
    Function<String, Short> boxShort = Short::parseShort;
    UnaryOperator<Float> floats = Math::abs;
    BinaryOperator<Double> doubles = Math::max;
    LongConsumer dropWide = Lambdas::square;
    Consumer<String> dropNew = StringBuilder::new;
    dropWide.accept(3);
    dropNew.accept("x");
    System.out.println(widening.widen((byte) -1, 'a', 3, 1L << 20, 0.5f) + " " + unboxWidenBox.apply(100_000) + " " + fromChar.apply('a') + " "
        + box.apply(1000).getClass().getName() + " " + boxAndUnbox.applyAsInt(-999) + " " + unboxResultAndWiden.applyAsLong(-5) + " "
        + widenResult.applyAsDouble("abc") + " " + truth.test(true) + " " + boxBoolean.apply("") + " " + boxChar.apply("xyz", 1) + " " + boxByte.apply("-7")
        + " " + boxShort.apply("-700") + " " + floats.apply(-1.5f) + " " + doubles.apply(-0.0, 0.0));
    failing(() -> unboxWidenBox.apply(null));
    failing(() -> ((Function) unboxWidenBox).apply("not a number"));
    failing(() -> ((Function) unboxWidenBox).apply(5L));
    failing(() -> ((ToDoubleFunction) widenResult).applyAsDouble(1));
    failing(() -> { throw new java.io.IOException(); });
  }

  static void bridgesAndMarkers() {
    BothSources sources = () -> "both";
    BothTakers takers = s -> s + s;
    Narrowed narrowed = String::trim;
    System.out.println(((Source) sources).get() + " " + ((TextSource) sources).get() + " " + ((Takes<String>) takers).take("a")
        + " " + ((TakesText) takers).take("b") + " " + narrowed.andThen(String::length).apply(" abc "));
    String captured = "captured" + garbage.getClass().getSimpleName();
    Object serializable = (Supplier<String> & Serializable) () -> captured;
    Object marked = (Runnable & Marker & Cloneable) Lambdas::churn;
    for (Object o : List.of(serializable, marked, stateless(), Comparator.comparing(String::length)))
      System.out.println((o instanceof Serializable) + " " + (o instanceof Marker) + " " + (o instanceof Cloneable) + " " + (o instanceof Runnable) + " " + o.equals(o));
    ((Runnable) marked).run();
    System.out.println(((Supplier<?>) serializable).get() + " " + (stateless() == stateless()));
  }

  public static void main(String[] args) {
    captures(true, (byte) -8, 'x', (short) -16, 32, 1L << 40, 0.5f, 0.25, new StringBuilder("object"), new int[] {7});
    references();
    adaptations();
    bridgesAndMarkers();
    Function<Long, Long> chain = Function.identity();
    for (int i = 0; i < 500; i++) {
      long[] step = {i};
      chain = i % 2 == 0 ? chain.andThen(n -> n * 3 + step[0]) : chain.compose(n -> n ^ step[0]);
      if (i % 100 == 0) churn();
    }
    Function<Integer, Function<Integer, IntUnaryOperator>> curried = a -> b -> c -> a * 100 + b * 10 + c;
    System.out.println(chain.apply(1L) + " " + curried.apply(1).apply(2).applyAsInt(3));
  }
}
