// options: -Dgreeting=hello
import com.google.gson.Gson;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.*;
import java.net.URL;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** Reflection, class loaders, modules, resources, services, and the program's environment. */
public class Reflective {
  interface Greeter { default String greet() { return "default"; } }

  public static class Base implements Greeter {
    public static final String CONSTANT = "constant";
    static long counter = 5;
    public final int fixed = Integer.parseInt("1");
    private char letter = 'a';
    protected List<String> names = new ArrayList<>(List.of("n"));
    double real;

    public Base() {}
    private Base(char letter, double real) { this.letter = letter; this.real = real; }
    public String name() { return "base"; }
    static String all(boolean z, byte b, char c, short s, int i, long j, float f, double d, int[] rest) { return "" + z + b + c + s + i + j + f + d + rest.length; }
    private <T extends Comparable<T>> void fail(T value) throws java.io.IOException { throw new java.io.IOException("failed " + value); }
  }

  static class Derived extends Base { @Override public String name() { return "derived"; } }
  abstract static class Abstract {}
  static class Broken { static int value = Integer.parseInt("broken"); static void run() {} }
  record Point(int x, List<Double> rest) {}
  enum Colour { RED }
  public static class Words extends ListResourceBundle { @Override protected Object[][] getContents() { return new Object[][] {{"key", "value"}}; } }

  static void show(Callable<?> action) {
    try {
      System.out.println(action.call());
    } catch (Throwable e) {
      // Only messages that do not rest on method handles or identity hashes.
      boolean plain = e instanceof ReflectiveOperationException || (e instanceof IllegalArgumentException && e.getCause() == null);
      System.out.println(e instanceof InvocationTargetException ? "thrown " + e.getCause() : plain ? e : e.getClass());
    }
  }

  static List<String> sorted(Object[] members) { return Stream.of(members).map(Object::toString).sorted().toList(); }

  static <T extends AccessibleObject> T open(T member) {
    member.setAccessible(true);
    return member;
  }

  static void calls() throws Exception {
    show(() -> sorted(Base.class.getDeclaredMethods()) + "\n" + sorted(Base.class.getDeclaredConstructors()) + "\n" + sorted(Derived.class.getMethods()));
    Method name = Base.class.getMethod("name"), fail = Base.class.getDeclaredMethod("fail", Comparable.class);
    Method all = Stream.of(Base.class.getDeclaredMethods()).filter(m -> m.getName().equals("all")).findAny().get();
    show(() -> fail.toGenericString() + List.of(fail.getParameters()) + List.of(Point.class.getDeclaredConstructors()[0].getParameters()));
    show(() -> name.invoke(new Derived()) + " " + Greeter.class.getMethod("greet").invoke(new Base()) + " " + Runnable.class.getMethod("run").invoke((Runnable) () -> {}));
    show(() -> all.invoke(null, true, (byte) 1, 'c', (byte) 2, 'd', 3, 4L, 5f, new int[6]));
    show(() -> Math.class.getMethod("pow", double.class, double.class).invoke(null, 2, 10) + " " + Class.class.getMethod("forName", String.class).invoke(null, "Reflective$Point"));
    show(() -> fail.invoke(new Base(), "badly"));
    show(() -> name.invoke("stranger"));
    show(() -> name.invoke(null));
    show(() -> name.invoke(new Base(), 1));
    show(() -> Math.class.getMethod("abs", int.class).invoke(null, 1L));
    show(() -> Base.class.getMethod("absent", int.class));
    show(() -> Broken.class.getDeclaredMethod("run").invoke(null));
    show(() -> Base.class.getDeclaredConstructor(char.class, double.class).newInstance('z', 2).real);
    show(() -> Abstract.class.getDeclaredConstructor().newInstance());
    show(() -> open(Colour.class.getDeclaredConstructors()[0]).newInstance("BLUE", 1));
    show(() -> ArrayList.class.getConstructor(int.class).newInstance(-1));
    show(() -> ArrayList.class.getDeclaredMethod("grow").invoke(new ArrayList<>()));
    show(() -> open(String.class.getDeclaredField("value")));
    long sum = 0;
    Constructor<StringBuilder> builder = StringBuilder.class.getConstructor(String.class);
    Method repeat = StringBuilder.class.getMethod("repeat", CharSequence.class, int.class);
    for (int i = 0; i < 2000; i++) sum += repeat.invoke(builder.newInstance("n" + i), "ab", i % 50).toString().hashCode();
    System.out.println(sum);
  }

  static void fields() throws Exception {
    Base base = new Base();
    for (Field field : Base.class.getDeclaredFields()) show(() -> field.toGenericString() + " = " + field.get(base) + " " + field.getAnnotations().length);
    Field letter = Base.class.getDeclaredField("letter"), real = Base.class.getDeclaredField("real"), fixed = Base.class.getField("fixed");
    letter.set(base, 'b');
    real.setChar(base, 'c');
    Base.class.getDeclaredField("counter").set(null, 7);
    show(() -> letter.getLong(base) + " " + real.get(base) + " " + Base.counter + " " + sorted(Thread.class.getDeclaredFields()).hashCode());
    show(() -> real.getInt(base));
    show(() -> real.get("stranger"));
    show(() -> { letter.setInt(base, 1); return null; });
    show(() -> { real.set(base, null); return null; });
    show(() -> { Base.class.getDeclaredField("names").set(base, "text"); return null; });
    show(() -> { fixed.setInt(base, 2); return null; });
    show(() -> { open(fixed).set(base, 3); return base.fixed; });
    show(() -> { open(Point.class.getDeclaredField("x")).set(new Point(1, null), 2); return null; });
    for (RecordComponent component : Point.class.getRecordComponents()) show(() -> component.getGenericType() + " " + component.getAccessor().invoke(new Point(1, List.of(2.0))));
    show(() -> new Gson().toJson(List.of(base, Colour.RED, new Gson().fromJson("{x: 4, rest: [5]}", Point.class))));

    Object longs = Array.newInstance(long.class, 2), texts = new String[1];
    Array.set(longs, 0, 'a');
    Array.setShort(longs, 1, (short) -2);
    Array.set(texts, 0, "text");
    show(() -> Array.get(longs, 0) + " " + Array.getFloat(longs, 1) + " " + Array.get(texts, 0));
    show(() -> Array.getInt(longs, 0));
    show(() -> Array.getInt(texts, 0));
    show(() -> Array.get(longs, 2));
    show(() -> Array.get("no array", 0));
    show(() -> { Array.set(texts, 0, 1); return null; });
    show(() -> { Array.set(longs, 0, 1.0); return null; });
  }

  static void loaders() throws Exception {
    ClassLoader app = Reflective.class.getClassLoader(), child = new ClassLoader(app) {};
    show(() -> Arrays.asList(app.getName(), app == ClassLoader.getSystemClassLoader(), app == Thread.currentThread().getContextClassLoader(), app.getParent().getName(), String.class.getClassLoader(), Point[].class.getClassLoader() == app));
    show(() -> List.of(child.loadClass("Reflective$Point"), Class.forName("java.util.Map$Entry", false, child), org.jsoup.Jsoup.class.getPackage().getImplementationVersion(), Point.class.getNestMembers().length, List.class.getPackage().getName()));
    show(() -> child.loadClass("Absent"));
    show(() -> Class.forName("Reflective", false, null));
    Module base = int.class.getModule();
    show(() -> List.of(base, base == List.class.getModule(), Point.class.getModule().isNamed(), base.isExported("java.util"), base.isOpen("java.util"), base.isExported("sun.nio.ch", app.getUnnamedModule())));
    for (String name : List.of("Reflective$Point.class", "/com/google/gson/Gson.class", "/absent.txt")) {
      URL url = Reflective.class.getResource(name);
      try (InputStream in = Reflective.class.getResourceAsStream(name)) {
        show(() -> in == null ? url : url + " " + Arrays.equals(in.readAllBytes(), url.openStream().readAllBytes()));
      }
    }
    show(() -> Collections.list(child.getResources("META-INF/MANIFEST.MF")).size() + " " + Gson.class.getProtectionDomain().getCodeSource().getLocation() + " " + String.class.getResource("String.class"));
    show(() -> ServiceLoader.load(javax.script.ScriptEngineFactory.class).stream().map(provider -> provider.get().getLanguageName()).toList());
    show(() -> ResourceBundle.getBundle("Reflective$Words").getString("key"));
    show(() -> StackWalker.getInstance().walk(frames -> frames.skip(1).map(Object::toString).toList()) + " " + MethodHandles.lookup().lookupClass());
    show(() -> Arrays.asList(System.getenv("LC_ALL"), System.getenv("NO SUCH VARIABLE"), System.getenv().containsKey("PATH"), System.getProperty("greeting"), System.getProperty("user.dir"), System.getProperty("java.version"), Runtime.version()));
  }

  public static void main(String[] args) throws Exception {
    calls();
    fields();
    loaders();
  }
}
