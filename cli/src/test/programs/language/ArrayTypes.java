import java.io.Serializable;
import java.lang.reflect.Array;
import java.util.Arrays;

/** Arrays of every element type: their contents, copies, exceptions and messages. */
public class ArrayTypes {
  static Object garbage;

  static void attempt(String name, Runnable action) {
    garbage = new byte[1 << 19];
    try {
      action.run();
      System.out.println(name + ": ok");
    } catch (NullPointerException e) {
      System.out.println(name + ": NullPointerException");
    } catch (RuntimeException e) {
      System.out.println(name + ": " + e);
    }
  }

  static void elements(int length) {
    boolean[] z = new boolean[length];
    byte[] b = new byte[length];
    char[] c = new char[length];
    short[] s = new short[length];
    int[] n = new int[length];
    long[] j = new long[length];
    float[] f = new float[length];
    double[] d = new double[length];
    String[] t = new String[length];
    System.out.println(length + " zeroed " + Arrays.deepHashCode(new Object[] {z, b, c, s, n, j, f, d, t}));
    long sum = 0;
    for (int i = 0; i < length; i++) {
      z[i] = i % 3 == 0;
      b[i] = (byte) (i * 77);
      c[i] = (char) (i * 20011);
      s[i] = (short) (i * 20011);
      n[i] = i * 1000000007;
      j[i] = i * 0x9E3779B97F4A7C15L;
      f[i] = i / 3f;
      d[i] = i / -7d;
      t[i] = i % 50 == 0 ? "#" + i : null;
      sum += b[i] + c[i] + s[i];
    }
    Object[] copies = {z.clone(), b.clone(), c.clone(), s.clone(), n.clone(), j.clone(), f.clone(), d.clone(), t.clone()};
    for (Object copy : copies) if (length > 2) System.arraycopy(copy, 0, copy, 1, length - 1);
    int up = Arrays.deepHashCode(copies);
    for (Object copy : copies) if (length > 2) System.arraycopy(copy, 2, copy, 0, length - 2);
    System.out.println(sum + " " + Arrays.deepHashCode(new Object[] {z, b, c, s, n, j, f, d, t}) + " " + up + " " + Arrays.deepHashCode(copies));
  }

  static void bounds(int i) {
    attempt("boolean " + i, () -> new boolean[] {true}[i] ^= true);
    attempt("byte " + i, () -> (new byte[2])[i] = 1);
    attempt("char " + i, () -> (new char[3])[i]++);
    attempt("short " + i, () -> (new short[4])[i] = 1);
    attempt("int " + i, () -> { int unused = (new int[5])[i]; });
    attempt("long " + i, () -> (new long[6])[i] = 1);
    attempt("float " + i, () -> (new float[7])[i] += 1);
    attempt("double " + i, () -> (new double[8])[i] = 1);
    attempt("reference " + i, () -> (new Object[0])[i] = "x");
  }

  static int say(String word, int value) {
    System.out.print(word + " ");
    return value;
  }

  public static void main(String[] args) {
    for (int length : new int[] {0, 1, 2, 3, 7, 8, 9, 255, 1000, 4097, 40_000}) elements(length);
    for (int index : new int[] {-1, 0, 5, Integer.MAX_VALUE, Integer.MIN_VALUE}) bounds(index);

    int minus = -args.length - 3;
    int[] none = null;
    attempt("negative", () -> garbage = new int[minus]);
    attempt("negative references", () -> garbage = new String[minus]);
    attempt("negative inner", () -> garbage = new int[2][minus]);
    attempt("negative under empty", () -> garbage = new long[0][minus][1]);
    attempt("null length", () -> garbage = none.length);
    attempt("null load", () -> garbage = none[say("index", -1)]);
    attempt("null store", () -> none[say("index", 0)] = say("value", 1));
    attempt("null clone", () -> none.clone());

    Object[] strings = new String[2], numbers = new Number[2], matrix = new CharSequence[2][];
    attempt("store Integer in String[]", () -> strings[0] = 1);
    attempt("bounds before type", () -> strings[2] = 1);
    attempt("store null", () -> strings[0] = null);
    attempt("store Long in Number[]", () -> numbers[0] = 1L);
    attempt("store String[] in CharSequence[][]", () -> matrix[0] = strings);
    attempt("store Number[] in CharSequence[][]", () -> matrix[1] = numbers);
    attempt("store int[] in Serializable[]", () -> ((Object[]) new Serializable[1])[0] = new int[0]);
    attempt("store int[] in long[][]", () -> ((Object[]) new long[1][])[0] = new int[0]);

    attempt("copy past source", () -> System.arraycopy(new int[4], 2, new int[8], 0, 3));
    attempt("copy past destination", () -> System.arraycopy(new Object[8], 0, new Object[4], 2, 3));
    attempt("copy negative source", () -> System.arraycopy(new byte[4], -1, new byte[4], 0, 1));
    attempt("copy negative destination", () -> System.arraycopy(new char[4], 0, new char[4], -1, 1));
    attempt("copy negative length", () -> System.arraycopy(new long[4], 0, new long[4], 0, -1));
    attempt("copy overflowing", () -> System.arraycopy(new int[4], 2, new int[4], 2, Integer.MAX_VALUE));
    attempt("copy nothing at the end", () -> System.arraycopy(new int[4], 4, new int[4], 4, 0));
    attempt("copy int to long", () -> System.arraycopy(new int[4], 0, new long[4], 0, 1));
    attempt("copy int to Object", () -> System.arraycopy(new int[4], 0, new Object[4], 0, 1));
    attempt("copy from no array", () -> System.arraycopy("text", 0, new char[4], 0, 1));
    attempt("copy to null", () -> System.arraycopy(new int[1], 0, null, 0, 0));
    String[] partial = new String[4];
    attempt("copy stops at a misfit", () -> System.arraycopy(new Object[] {"a", null, 3, "d"}, 0, partial, 0, 4));
    System.out.println(Arrays.toString(partial));

    int[][][] cube = new int[3][4][5];
    cube[2][3][4] = 9;
    String[][][] ragged = new String[2][3][];
    ragged[1][2] = new String[] {"leaf"};
    int[][][] shallow = cube.clone();
    System.out.println(Arrays.deepToString(cube) + Arrays.deepToString(ragged) + (shallow != cube) + (shallow[2] == cube[2]));
    Object[][][] many = new Object[40][40][40];
    int distinct = 0;
    for (Object[][] plane : many) for (Object[] row : plane) if (row[39] == null) row[39] = distinct++;
    System.out.println(distinct + " " + many[39][39][39]);

    for (Object array : new Object[] {cube, ragged, strings, new boolean[0], new ArrayTypes[0], Array.newInstance(double.class, 2),
        Array.newInstance(Runnable[].class, 1), Array.newInstance(char.class, 2, 3)}) {
      Class<?> type = array.getClass();
      System.out.println(type.getName() + " " + type.getSimpleName() + " " + type.getComponentType() + " " + type.getSuperclass() + " " + Array.getLength(array));
    }

    // An old array that keeps getting young elements, by stores and by copies.
    Object[] old = new Object[20_000];
    for (int round = 0; round < 20; round++) {
      Object[] young = new Object[100];
      for (int i = 0; i < young.length; i++) young[i] = new int[] {round, i};
      System.arraycopy(young, 0, old, round * 997, young.length);
      old[old.length - 1 - round] = new long[] {round};
      garbage = new byte[1 << 20];
    }
    System.out.println(Arrays.deepHashCode(old));
  }
}
