// stress: 64k
import java.util.*;

/** Identity, identity hashes, clones and interned strings all survive collections. */
public class Identity {
  static class Cell implements Cloneable {
    long number;
    Cell next;
    byte tag;
    String text;

    @Override public Cell clone() {
      try {
        return (Cell) super.clone();
      } catch (CloneNotSupportedException e) {
        throw new AssertionError(e);
      }
    }
  }

  static class Subcell extends Cell { double extra = 1.5; Object more = List.of("more"); }

  static class Uncloneable { Object copy() throws CloneNotSupportedException { return clone(); } }

  static class Elsewhere { static String literal() { return "shared literal"; } }

  static Object garbage;

  static void churn() {
    for (int i = 0; i < 10_000; i++) garbage = new int[i % 40];
    for (int i = 0; i < 8; i++) garbage = new byte[1 << 20];
  }

  static void hashes() {
    Object[] objects = new Object[3000];
    int[] hashes = new int[objects.length];
    Map<Object, Integer> byIdentity = new IdentityHashMap<>(), byHash = new HashMap<>();
    for (int i = 0; i < objects.length; i++) {
      objects[i] = switch (i % 4) { case 0 -> new Object(); case 1 -> new Cell(); case 2 -> new long[i % 1000 == 2 ? 9000 : 3]; default -> new Object[1]; };
      garbage = new byte[100];
      // Half get their hash while young, half after they have survived.
      if (i % 8 < 4) hashes[i] = objects[i].hashCode();
    }
    int classHash = Cell.class.hashCode();
    churn();
    for (int i = 0; i < objects.length; i++) {
      if (i % 8 >= 4) hashes[i] = System.identityHashCode(objects[i]);
      byIdentity.put(objects[i], i);
      byHash.put(objects[i], i);
    }
    for (int round = 0; round < 3; round++) {
      churn();
      System.gc();
      int stable = 0;
      for (int i = 0; i < objects.length; i++)
        if (objects[i].hashCode() == hashes[i] && byIdentity.get(objects[i]) == i && byHash.get(objects[i]) == i) stable++;
      System.out.println(stable + " stable");
    }
    System.out.println((Arrays.stream(hashes).distinct().count() > 2900) + " " + Arrays.stream(hashes).allMatch(h -> h >= 0) + " " + System.identityHashCode(null)
        + " " + (classHash == Cell.class.hashCode()) + " " + objects[0].toString().equals("java.lang.Object@" + Integer.toHexString(hashes[0])));
  }

  static void clones() {
    Cell original = new Subcell();
    original.number = -1L << 40;
    original.tag = -3;
    original.next = original;
    int hash = original.hashCode(), sameHash = 0;
    churn();
    Cell last = original;
    for (int i = 0; i < 5000; i++) {
      original.text = "text" + i;
      Cell copy = original.clone();
      if (copy.hashCode() == hash) sameHash++;
      copy.next = last;
      last = copy;
    }
    churn();
    int length = 0, textHash = 0;
    for (Cell c = last; c != original; c = c.next, length++) textHash = textHash * 31 + c.text.hashCode();
    System.out.println(length + " " + textHash + " " + last.number + " " + last.tag + " " + ((Subcell) last).extra + ((Subcell) last).more + " " + (sameHash < 5));
    try {
      new Uncloneable().copy();
    } catch (CloneNotSupportedException e) {
      System.out.println(e);
    }
  }

  static void interning() {
    String first = new StringBuilder("made at ").append("run time").toString();
    System.out.println(first.intern() == first);
    String[] kept = new String[2000];
    for (int i = 0; i < kept.length; i++) kept[i] = ("word" + i + (i % 2 == 0 ? "" : "\u20ac")).intern();
    churn();
    System.gc();
    int same = 0;
    for (int i = 0; i < kept.length; i++) if (("word" + i + (i % 2 == 0 ? "" : "\u20ac")).intern() == kept[i]) same++;
    System.out.println(same + " " + (first == "made at run time") + " " + (Elsewhere.literal() == "shared literal") + " " + (new String("shared literal").intern() == Elsewhere.literal())
        + " " + (String.valueOf(true) == "true") + " " + (Cell.class.getName() == "Identity$Cell"));
  }

  public static void main(String[] args) {
    hashes();
    clones();
    interning();
    System.out.println((Integer.valueOf(127) == Integer.valueOf(127)) + " " + (Long.valueOf(-128) == Long.valueOf(-128)) + " " + (Character.valueOf('a') == Character.valueOf('a')));
  }
}
