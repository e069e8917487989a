import java.io.Serializable;
import java.util.*;

/** instanceof, checkcast and the basics of Class, over classes, interfaces and arrays. */
public class Casts {
  interface Top {}
  interface Left extends Top {}
  interface Right extends Top {}
  static class A {}
  static class B extends A implements Left {}
  static class C extends B implements Right, Cloneable {}
  static class D1 extends C {}
  static class D2 extends D1 {}
  static class D3 extends D2 {}
  static class D4 extends D3 {}
  static class D5 extends D4 {}
  static class D6 extends D5 {}
  static class D7 extends D6 {}
  static final class D8 extends D7 implements Serializable {}
  static class NeverMade { static { System.out.println("a type test must not initialize"); } }
  enum Color { RED, GREEN {} }
  record Point(int x) {}
  @interface Marker {}

  static Object garbage;

  static String tests(Object o) {
    boolean[] answers = {o instanceof Object, o instanceof A, o instanceof B, o instanceof C, o instanceof D6, o instanceof D7, o instanceof D8,
      o instanceof Top, o instanceof Left, o instanceof Right, o instanceof Cloneable, o instanceof Serializable, o instanceof Comparable,
      o instanceof Number, o instanceof Runnable, o instanceof Enum, o instanceof Record, o instanceof NeverMade, o instanceof Object[],
      o instanceof A[], o instanceof Top[], o instanceof Object[][], o instanceof Left[][], o instanceof Cloneable[], o instanceof Serializable[],
      o instanceof int[], o instanceof int[][], o instanceof long[], o instanceof byte[], o instanceof boolean[]};
    StringBuilder text = new StringBuilder();
    for (boolean answer : answers) text.append(answer ? 'x' : '.');
    return text.toString();
  }

  static void cast(Runnable cast) {
    try {
      cast.run();
      System.out.println("  ok");
    } catch (ClassCastException e) {
      // What follows in brackets is about modules and loaders.
      System.out.println("  " + e.getMessage().split(" \\(")[0]);
    }
  }

  public static void main(String[] args) throws Exception {
    class Local {}
    Object[] values = {null, new Object(), new A(), new B(), new C(), new D6(), new D8(), "s", 1, Color.RED, Color.GREEN, new Point(1), new Local(),
      new Top() {}, new Object[0], new B[0], new Right[0], new C[0][0], new int[0], new int[0][0], new byte[0], new boolean[0], new String[0]};
    for (Object o : values) {
      garbage = new byte[1 << 20];
      System.out.println(tests(o) + " " + (o == null ? null : o.getClass().getName()));
      cast(() -> garbage = (B) o);
      cast(() -> garbage = (Right) o);
      cast(() -> garbage = (Top[]) o);
      cast(() -> garbage = (int[]) o);
      cast(() -> { Object unused = (A & Serializable) o; });
      cast(() -> Left.class.cast(o));
    }
    System.out.println(tests((Runnable) () -> {}));
    List<String> polluted = new ArrayList<>();
    ((List) polluted).add(7);
    cast(() -> polluted.get(0).length());
    cast(() -> { long unboxed = (long) (Object) 1; });

    Class<?>[] types = {Object.class, A.class, C.class, Top.class, Left.class, Color.class, Color.GREEN.getClass(), Point.class, Marker.class,
      Local.class, new Object() {}.getClass(), int.class, void.class, int[].class, Object[].class, Top[][].class, Cloneable.class, Map.Entry.class, NeverMade.class};
    for (Class<?> type : types) {
      StringBuilder row = new StringBuilder();
      for (Class<?> other : types) row.append(type.isAssignableFrom(other) ? 'x' : '.');
      row.append(' ');
      for (Object o : values) row.append(type.isInstance(o) ? 'x' : '.');
      System.out.println(row + " " + type + " '" + type.getSimpleName() + "' " + type.getTypeName() + " '" + type.getPackageName() + "' " + type.getSuperclass()
          + " " + type.isInterface() + " " + type.isArray() + " " + type.isPrimitive() + " " + type.isEnum() + " " + type.getModifiers());
    }
    System.out.println((Integer.TYPE == int.class) + " " + (values[4].getClass() == C.class) + " " + (Class.forName("Casts$B") == B.class)
        + " " + (Class.forName("[[I") == int[][].class) + " " + A.class.getClass());
    try {
      Class.forName("no.such.Type");
    } catch (ClassNotFoundException e) {
      System.out.println(e);
    }
  }
}
