import java.util.function.Supplier;

/** When classes are initialized, in what order, and what cycles and failures leave behind. */
public class Initialization {
  static Object garbage;

  static int log(String what) {
    garbage = new byte[1 << 20];
    System.out.println("  " + what);
    return what.length();
  }

  interface Plain { int P = log("Plain"); }
  interface WithDefault extends Plain { int D = log("WithDefault"); default void m() {} }
  interface Sub extends WithDefault { int S = log("Sub"); static void touch() {} }
  interface OtherDefault { int O = log("OtherDefault"); default void n() {} }
  interface Functional { int F = log("Functional"); void run(); default void twice() {} }

  static class Parent {
    static int inherited = log("Parent");
    int first = log("Parent field");
    { log("Parent block"); }
    Parent() { log("Parent constructor sees " + describe()); }
    String describe() { return "parent"; }
    static void inheritedMethod() {}
  }

  static class Child extends Parent implements Sub, OtherDefault {
    static final int CONSTANT = 7;
    static final String TEXT = "constant";
    static { log("Child"); }
    String name = "set";
    Child(int unused) { log("Child constructor sees " + describe()); }
    String describe() { return name; }
  }

  static class Ping { static int value = Pong.value + 1; static final Object SELF = new Ping(); static { log("Ping " + value); } }
  static class Pong { static int value = Ping.value + 10; static { log("Pong " + value + " sees " + Ping.SELF); } }
  static class Upper { static Lower made = new Lower(); static { log("Upper sees " + made.seen); } }
  static class Lower extends Upper { static String late = "late".toUpperCase(); String seen = late; static { log("Lower"); } }

  /** A method that first runs during the initializer must not keep a final field's early value. */
  static class Early {
    static final String BEFORE = read();
    static final int NUMBER = log("Early");
    static final int[] TABLE = {1, 2, 3};
    static String read() { return NUMBER + " " + (TABLE == null ? "no table" : TABLE.length); }
  }

  static class Store { static long value = log("Store"); }
  static class Callee { static { log("Callee"); } static String take(Object a, int n, Object b) { return a + " " + n + " " + b; } }
  static class Referenced { static { log("Referenced"); } static Object make() { return "made"; } }
  static class ByName { static { log("ByName"); } }
  static class Untaken { static int value = log("Untaken"); }

  static class Throws {
    static int value = probe() / 0;
    static int probe() { return log("probe"); }
  }
  static class ThrowsChild extends Throws { static { log("never"); } }
  static class ThrowsError { static { if (garbage != null) throw new AssertionError("as it is"); } }

  static class Statics {
    static boolean z; static byte b; static char c; static short s; static int i; static long j; static float f; static double d; static Object o;
    static volatile long shared = -1;
  }

  static void step(String name, Runnable action) {
    System.out.println(name);
    try {
      action.run();
    } catch (NoClassDefFoundError e) {
      System.out.println("  " + e);
    } catch (Error e) {
      System.out.println("  " + e + " caused by " + e.getCause());
    }
  }

  static { System.out.println("before main"); }

  public static void main(String[] args) throws Exception {
    step("passive uses", () -> log(Child.CONSTANT + Child.TEXT + new Child[1].length + Child.class.getName() + (garbage instanceof Child)));
    step("inherited statics", () -> { Child.inheritedMethod(); Child.inherited++; });
    step("new, before its arguments", () -> new Child(log("argument")));
    step("interface field", () -> garbage = Child.P);
    step("interface static method", Sub::touch);
    step("lambda of an interface with a default method", () -> { Functional f = () -> {}; });
    step("cycle", () -> log(Ping.value + " " + Pong.value));
    step("cycle through a subclass", () -> log(new Lower().seen));
    step("final fields read early", () -> log(Early.BEFORE + ", then " + Early.read()));
    step("store, after its value", () -> { Store.value = log("value") * 100; log("" + Store.value); });
    step("call, with references on the stack", () -> log(Callee.take(new StringBuilder("left"), log("argument"), new StringBuilder("right"))));
    step("method reference", () -> { Supplier<Object> s = Referenced::make; log("linked"); s.get(); });
    step("branch", () -> { for (int i = 0; i < 50_000; i++) if (i == 49_999) { log("last round"); Untaken.value++; } });
    Class.forName("Initialization$ByName", false, Initialization.class.getClassLoader());
    System.out.println("loaded by name");
    Class.forName("Initialization$ByName");
    for (int i = 0; i < 2; i++) {
      step("failure", () -> Throws.value++);
      step("method that ran during the failed initializer", Throws::probe);
      step("subclass of a failure", ThrowsChild::new);
      step("error", ThrowsError::new);
    }
    for (int i = 0; i < 2; i++) {
      log(Statics.z + " " + Statics.b + " " + (int) Statics.c + " " + Statics.s + " " + Statics.i + " " + Statics.j + " " + Statics.f + " " + Statics.d
          + " " + Statics.o + " " + Statics.shared);
      Statics.z = true; Statics.b--; Statics.c--; Statics.s--; Statics.i--; Statics.j--; Statics.f--; Statics.d--; Statics.shared <<= 40;
      Statics.o = new StringBuilder("static root");
      for (int j = 0; j < 20; j++) garbage = new byte[1 << 20];
    }
  }
}
