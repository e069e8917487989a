/** String concatenation of every type, and literals of every shape. */
public class Concatenation {
  static Object garbage;

  static class Noisy {
    final String text;
    Noisy(String text) { this.text = text; }
    public String toString() {
      for (int i = 0; i < 6; i++) garbage = new byte[1 << 20];
      System.out.print("(" + text + ")");
      return text == null ? null : new String(text);
    }
  }

  static void show(String s) {
    StringBuilder escaped = new StringBuilder();
    for (char c : s.toCharArray()) escaped.append(c < 32 || c > 126 ? "\\u" + Integer.toHexString(c) : c);
    System.out.println(escaped + " " + s.length() + " " + s.hashCode());
  }

  static void all(boolean z, byte b, char c, short s, int i, long j, float f, double d, String t, Object o) {
    show("" + z); show("" + b); show("" + c); show("" + s); show("" + i); show("" + j); show("" + f); show("" + d); show("" + t); show("" + o);
    show(z + "," + b + c + s + i + j + f + d + t + o + ".");
    show(b + c + s + "" + b + c + s);
    show(t + t);
    // These two characters are the placeholders in a concatenation's recipe.
    show("\u0001" + i + "\u0002" + t + "\u0000\u0001\u0002");
    show("caf\u00e9" + c + "\u20ac" + j + "\ud83d\ude00");
  }

  public static void main(String[] args) {
    all(true, Byte.MIN_VALUE, 'a', Short.MIN_VALUE, Integer.MIN_VALUE, Long.MIN_VALUE, 1e10f, 1e-5, null, null);
    all(false, (byte) 0, '\u00ff', (short) 9, 1_000_000_000, Long.MAX_VALUE, -0f, Double.NaN, "", 12);
    all(true, (byte) 99, '\u0100', (short) -1, -1, 0, 0.1f, 123456789.125, "\u03a9mega", new StringBuilder("\ud800"));
    show(new Noisy("a") + "-" + new Noisy(null) + new String("fresh") + new Noisy("\u4e16"));

    StringBuilder changing = new StringBuilder("one");
    show("" + changing + changing.append("two") + changing);
    String text = null;
    text += null;
    text += 1;
    text += 'c';
    text += 2.5f;
    Object object = "object";
    object += text;
    String[] cell = {"cell"};
    cell[0] += 1L << 33;
    Character boxed = null;
    show(object + cell[0] + boxed);

    int n = args.length;
    long w = n + 7L;
    show(n + "a" + w + n + w + n + w + n + w + n + w + n + w + n + w + n + w + n + w + n + w + n + w + n + w + n + w + n + w + n + w + text + w + n + w + n + w
        + w + w + w + w + w + w + w + w + w + w + w + w + w + w + w + w + w + w + w + w + w + w + w + w + w + w + w + w + w + w + w + w + w + w + w + w + w + w
        + w + w + w + w + w + w + w + w + w + w + w + w + w + w + w + w + w + w + w + w + w + w + w + w + w + w + w + w + w + w + w + w + w + w + w + w + w + w
        + w + w + w + w + w + w + w + w + w + w + w + w + text);
    show("""
        A text block\twith "quotes", \
        a joined line,\s
          and an indent.
        """);
    String literal = "constant", empty = "";
    System.out.println((literal == "con" + "stant") + " " + (literal == literal + empty) + " " + (literal == (literal + empty).intern()));
    String grown = "";
    for (int i = 0; i < 400; i++) grown += i == 300 ? "\u2603" : i + ",";
    System.out.println(grown.length() + " " + grown.hashCode());
    System.out.println("na\u00efve \u20ac \ud83d\ude00 \ud800");
  }
}
