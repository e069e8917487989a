import java.util.*;

/** Virtual, interface, default, private and super calls, bridges, and overriding across packages. */
public class Dispatch {
  interface Named {
    default String name() { return "Named" + secret(); }
    private String secret() { return "/" + helper(); }
    static String helper() { return "static"; }
    String toString();
  }
  interface Titled extends Named { default String name() { return "Titled>" + Named.super.name(); } }
  interface Labelled extends Named {}
  interface Reabstracted extends Titled { String name(); }
  interface Rival { default String name() { return "Rival"; } }

  static abstract class Shown { public String toString() { return getClass().getSimpleName(); } }
  static class Plain extends Shown implements Named {}
  static class Diamond extends Shown implements Labelled, Titled {}
  static class LaterDefault extends Plain implements Titled {}
  static class Chooser extends Shown implements Titled, Rival { public String name() { return Rival.super.name() + "+" + Titled.super.name(); } }
  static class Unrelated extends Shown { public String name() { return "class wins"; } }
  static class Inherits extends Unrelated implements Titled {}
  static abstract class Miranda extends Shown implements Reabstracted { String viaClass() { return name(); } }
  static class Concrete extends Miranda { public String name() { return "Concrete"; } }
  static class SuperToDefault extends Diamond { public String name() { return "super>" + super.name(); } }

  static class One {
    String field = "one";
    static String hidden() { return "One.hidden"; }
    private String own() { return "One.own"; }
    String chain() { return "One:" + own(); }
    Object covariant() { return "object"; }
    long wide(long a, double b, Object c) { return a; }
  }
  static class Two extends One {
    int field = 2;
    static String hidden() { return "Two.hidden"; }
    String own() { return "Two.own"; }
    @Override CharSequence covariant() { return "sequence"; }
  }
  static class Three extends Two {
    double field = 3;
    @Override String chain() { return "Three>" + super.chain() + super.field + ((One) this).field + field; }
    @Override String covariant() { return "string>" + super.covariant(); }
    @Override long wide(long a, double b, Object c) { return super.wide(a, b, c) + (long) b + c.hashCode(); }
  }

  static abstract class Sink<T> { abstract int take(T value); }
  static class Lengths extends Sink<String> { int take(String value) { return value.length(); } }

  static class Counter { int step() { return 1; } }
  static class LoadedLate extends Counter { int step() { return 1000; } }
  static class Maker { static Counter late() { return new LoadedLate(); } }

  /** Names that the host's own Object also has. */
  static class Lookalike implements Cloneable {
    int wait(String s) { return s.length(); }
    String getClass(int n) { return "class " + n; }
    @Override public Lookalike clone() { return this; }
    @Override public int hashCode() { return 99; }
    @Override public boolean equals(Object o) { return true; }
    String inherited() { return (super.hashCode() == System.identityHashCode(this)) + " " + super.equals("x") + " " + super.toString(); }
  }

  static Object garbage;

  static String overload(Object o) { return "Object"; }
  static String overload(long n) { return "long"; }
  static String overload(Integer n) { return "Integer"; }
  static String overload(Object... all) { return "varargs" + all.length; }

  static long count(Counter counter) {
    long sum = 0;
    for (int i = 0; i < 1000; i++) sum += counter.step();
    return sum;
  }

  public static void main(String[] args) {
    Named[] all = {new Plain(), new Diamond(), new LaterDefault(), new Chooser(), new Inherits(), new Concrete(), new SuperToDefault()};
    for (Named n : all) System.out.println(n.toString() + ": " + n.name() + " " + n.equals(n) + " " + n.getClass().getName());
    System.out.println(new Concrete().viaClass() + " " + new Plain().name() + " " + ((Rival) all[3]).name());
    for (One o : List.of(new One(), new Two(), new Three()))
      System.out.println(o.chain() + " " + o.field + " " + o.hidden() + " " + o.own() + " " + o.covariant() + " " + o.wide(1L << 35, 2.5, "c"));
    for (upper.Base b : List.of(new upper.Base(), new upper.Base.Opener(), new lower.Middle(), new upper.Returner()))
      System.out.println(b.callAll() + (b instanceof lower.Middle m ? " " + m.callLocal() : ""));
    Sink raw = new Lengths();
    System.out.println(raw.take("four"));
    try {
      raw.take(4);
    } catch (ClassCastException e) {
      System.out.println("the bridge casts");
    }
    System.out.println(overload(1) + overload((Integer) 1) + overload("s") + overload() + overload(1, 2) + overload(1.5));
    Lookalike alike = new Lookalike();
    System.out.println(alike.wait("abc") + alike.getClass(1) + (alike.clone() == alike) + alike.inherited());
    Object array = new int[0];
    System.out.println(array.equals(array) + " " + array.toString().startsWith("[I@") + " " + (array.hashCode() == System.identityHashCode(array)));

    // A call that had one target gains a second after it is hot.
    long sum = 0;
    for (int i = 0; i < 500; i++) sum += count(new Counter());
    System.out.println(sum + " " + count(Maker.late()));
    int hash = 0;
    for (int i = 0; i < 2000; i++) {
      hash = hash * 31 + all[i % all.length].name().hashCode();
      if (i % 50 == 0) garbage = new byte[1 << 20];
    }
    System.out.println(hash);
  }
}
