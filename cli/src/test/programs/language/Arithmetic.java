/** Every arithmetic, comparison and conversion instruction, over the values at the edges. */
public class Arithmetic {
  static final int[] INTS = {0, 1, -1, 2, 7, -7, 31, 32, 33, 128, 65535, 65536, Integer.MAX_VALUE, Integer.MIN_VALUE};
  static final long[] LONGS = {0, 1, -1, 7, -7, 63, 64, 1L << 31, 1L << 32, (1L << 53) + 1, Long.MAX_VALUE, Long.MIN_VALUE};
  static final float[] FLOATS = {0f, -0f, 1f, -2.5f, 0.1f, 3e9f, -1e19f, Float.MIN_VALUE, Float.MAX_VALUE, Float.NaN, 1 / 0f, -1 / 0f};
  static final double[] DOUBLES = {0d, -0d, 1d, -2.5, 0.1, 3e9, -1e19, Double.MIN_VALUE, Double.MAX_VALUE, Double.NaN, 1 / 0d, -1 / 0d};

  static long counter;
  static int[] cells = new int[3];
  static long[] wideCells = new long[3];
  static Object garbage;
  long wide;
  byte narrow;

  static String flags(boolean... values) {
    garbage = new byte[1 << 16];
    StringBuilder text = new StringBuilder();
    for (boolean value : values) text.append(value ? 'T' : 'F');
    return text.toString();
  }

  static void ints(int a, int b) {
    String division;
    try {
      division = a / b + " " + a % b;
    } catch (ArithmeticException e) {
      division = e.getMessage();
    }
    System.out.println("int " + a + "," + b + ": " + (a + b) + " " + (a - b) + " " + a * b + " " + division + " " + (a << b) + " " + (a >> b)
        + " " + (a >>> b) + " " + (a & b) + " " + (a | b) + " " + (a ^ b) + " " + flags(a < b, a <= b, a == b, a != b, a >= b, a > b));
  }

  static void longs(long a, long b) {
    String quotient, remainder;
    try {
      quotient = "" + a / b;
    } catch (ArithmeticException e) {
      quotient = e.toString();
    }
    try {
      remainder = "" + a % b;
    } catch (ArithmeticException e) {
      remainder = e.getMessage();
    }
    System.out.println("long " + a + "," + b + ": " + (a + b) + " " + (a - b) + " " + a * b + " " + quotient + " " + remainder + " " + (a << b)
        + " " + (a >> b) + " " + (a >>> b) + " " + (a & b) + " " + (a | b) + " " + (a ^ b) + " " + flags(a < b, a <= b, a == b, a >= b, a > b));
  }

  static void floats(float a, float b) {
    System.out.println("float " + a + "," + b + ": " + (a + b) + " " + (a - b) + " " + a * b + " " + a / b + " " + a % b + " "
        + flags(a < b, a <= b, a == b, a != b, a >= b, a > b, !(a < b), !(a > b)));
  }

  static void doubles(double a, double b) {
    System.out.println("double " + a + "," + b + ": " + (a + b) + " " + (a - b) + " " + a * b + " " + a / b + " " + a % b + " "
        + flags(a < b, a <= b, a == b, a != b, a >= b, a > b, !(a < b), !(a > b)));
  }

  static void conversions() {
    for (int v : INTS)
      System.out.println(-v + " " + ~v + " " + (byte) v + " " + (short) v + " " + (int) (char) v + " " + (long) v + " " + (float) v + " " + (double) v
          + " " + flags(v < 0, v <= 0, v == 0, v != 0, v >= 0, v > 0));
    for (long v : LONGS) System.out.println(-v + " " + ~v + " " + (int) v + " " + (byte) v + " " + (float) v + " " + (double) v);
    for (float v : FLOATS) System.out.println(-v + " " + (int) v + " " + (long) v + " " + (double) v + " " + (int) (char) v + " " + Float.floatToIntBits(v));
    for (double v : DOUBLES) System.out.println(-v + " " + (int) v + " " + (long) v + " " + (float) v + " " + (short) v + " " + Double.doubleToLongBits(v));
  }

  /** Between them these use every form of dup, swap and pop that javac emits. */
  static void compoundAssignments() {
    Arithmetic o = new Arithmetic();
    int i = 0;
    cells[i++] = cells[i++] = i++;
    long a = wideCells[1] += 5, b = wideCells[1]++, c = o.wide += 1L << 40, d = o.wide--, e = counter++, f = ++counter;
    int g = o.narrow += 200, h = o.narrow++, k = cells[2]--;
    i += i++ + ++i;
    i += 1000;
    i -= 40000;
    byte small = 127;
    small++;
    small >>>= 1;
    char letter = 'a';
    letter *= 1.2;
    short half = -1;
    half >>>= 10;
    Math.abs(a);
    Math.abs(i);
    System.out.println(cells[0] + " " + cells[1] + " " + a + " " + b + " " + c + " " + d + " " + e + " " + f + " " + g + " " + h + " " + k + " " + i
        + " " + small + " " + letter + " " + half + " " + o.narrow);
    Integer boxed = 127;
    Integer before = boxed++;
    Character ch = 'x';
    ch++;
    Long big = 1L << 40;
    big += boxed;
    Object mixed = i < 0 ? (Integer) 1 : (Double) 2.0;
    System.out.println(before + " " + boxed + " " + ch + " " + big + " " + mixed + " " + (before == Integer.valueOf(127)));
  }

  /** Variables that swap in a loop need their phi moves done in parallel. */
  static void rotation() {
    long a = 1, b = 2, c = 3;
    double x = 0.5, y = 1.5;
    int previous = 0, current = 0;
    for (int i = 0; i < 100_001; i++) {
      long t = a;
      a = b;
      b = c;
      c = t;
      double u = x;
      x = y;
      y = u;
      previous = current;
      current += i;
    }
    System.out.println(a + " " + b + " " + c + " " + x + " " + y + " " + previous + " " + current);
    int steps = 0;
    for (int i = Integer.MAX_VALUE - 5; i > 0; i++) steps++;
    for (int i = Integer.MIN_VALUE + 70_000; i < 0; i -= 7) steps++;
    for (byte i = 0; i >= 0; i += 3) steps++;
    System.out.println(steps);
  }

  static double manyArguments(byte a, long b, float c, String d, double e, char f, short g, boolean h, long i, Object j, int k, double l) {
    return a + b + c + d.length() + e + f + g + (h ? 1 : 0) + i + j.hashCode() + k + l;
  }

  public static void main(String[] args) {
    for (int a : INTS) for (int b : INTS) ints(a, b);
    for (long a : LONGS) for (long b : LONGS) longs(a, b);
    for (float a : FLOATS) for (float b : FLOATS) floats(a, b);
    for (double a : DOUBLES) for (double b : DOUBLES) doubles(a, b);
    conversions();
    compoundAssignments();
    rotation();
    System.out.println(manyArguments((byte) -1, 1L << 33, 0.25f, "four", 1e-3, 'A', (short) -300, true, -9, "key", 11, 0.5));
    try {
      int unused = 1 / INTS[0];
      System.out.println("an unused division did not throw");
    } catch (ArithmeticException e) {
      System.out.println("an unused division still throws");
    }
  }
}
