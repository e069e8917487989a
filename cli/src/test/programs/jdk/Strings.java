// stress: 64k
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.regex.*;
import java.util.stream.*;

/** Strings in both encodings, builders, characters, number parsing and regular expressions. */
public class Strings {
  static void show(Object... values) { System.out.println(Arrays.deepToString(values)); }

  static void attempt(Runnable action) {
    try {
      action.run();
    } catch (RuntimeException e) {
      System.out.println(e);
    }
  }

  static void strings(String s) {
    show(s.length(), s.hashCode(), s.isBlank(), s.strip(), s.trim().toUpperCase(), s.toLowerCase(Locale.ROOT), s.indexOf('o'), s.lastIndexOf("o"), s.indexOf("wor", 2),
        s.indexOf(0x1f600), s.contains("\u20ac"), s.replace('o', '\u00f6'), s.replace("l", "<\u0142>"), s.compareTo("hello"), s.compareToIgnoreCase("HELLO W"),
        s.equalsIgnoreCase(s.toUpperCase()), s.startsWith("he"), s.endsWith("d"), s.repeat(2), s.split("o"), s.codePointCount(0, s.length()), s.chars().sum(),
        s.substring(s.length() / 3), new StringBuilder(s).reverse(), s.lines().count(), s.indent(2), s.regionMatches(true, 1, "ELL", 0, 3));
    for (var charset : List.of(StandardCharsets.UTF_8, StandardCharsets.ISO_8859_1, StandardCharsets.US_ASCII, StandardCharsets.UTF_16)) {
      byte[] bytes = s.getBytes(charset);
      show(charset, HexFormat.of().formatHex(bytes), Base64.getEncoder().encodeToString(bytes), new String(bytes, charset).equals(s));
    }
  }

  static void builders() {
    StringBuilder b = new StringBuilder();
    b.append(1).append(2L).append(3.5f).append(4.25).append(true).append('c').append(new char[] {'x', 'y'}).append((Object) null).appendCodePoint(0x1f600);
    b.insert(0, "\u20ac").insert(3, -7).deleteCharAt(1).replace(4, 6, "replaced").delete(8, 10).repeat("ab", 3).setCharAt(2, '_');
    show(b, b.length(), b.indexOf("true"), b.compareTo(new StringBuilder("a")), new StringJoiner(", ", "{", "}").add("a").add("b"), String.join("/", List.of("x", "y")));
    attempt(() -> "abc".charAt(3));
    attempt(() -> "abc".substring(2, 1));
    attempt(() -> b.insert(-1, "x"));
    attempt(() -> "x".repeat(-1));
    show(new String(new byte[] {(byte) 0xe2, (byte) 0x82, 'a', (byte) 0xff}, StandardCharsets.UTF_8), "a\\tb\\101".translateEscapes(),
        Collections.list(new StringTokenizer("a b,,c", " ,")));
    for (int c : new int[] {'a', 'Z', '7', ' ', 0xdf, 0x3a9, 0x660, 0x4e16, 0x10400, 0x1f600})
      show(Character.getType(c), Character.isLetter(c), Character.isDigit(c), Character.isWhitespace(c), Character.toUpperCase(c), Character.toLowerCase(c), Character.getNumericValue(c));
  }

  static void numbers() {
    show(Integer.parseInt("-2147483648"), Long.parseLong("zz", 36), Integer.decode("0x1F"), Long.toUnsignedString(-1), Integer.toBinaryString(-8), Long.toString(-255, 16),
        Double.parseDouble("1.7976931348623157e308"), Double.parseDouble("4.9e-324"), Double.parseDouble("0.1000000000000000055511151231257827"), Float.parseFloat("0x1.8p1"),
        Double.toHexString(0.1), 2e23, 1.0E7, 0.001, 1.0f / 3, Boolean.parseBoolean("TRUE"), new UUID(1, -2), UUID.fromString("123e4567-e89b-12d3-a456-426614174000").version());
    attempt(() -> Integer.parseInt("2147483648"));
    attempt(() -> Double.parseDouble("1e"));
  }

  static void regex() {
    Matcher m = Pattern.compile("(?<user>[\\w.]+)@(?<host>\\w+(?:\\.\\w+)+)").matcher("ann@a.example, not@this, b.o@mail.b.example");
    while (m.find()) show(m.group("user"), m.group(2), m.start(), m.end());
    show(m.replaceAll("${host}!$1"), "a1b22c333".split("(?<=\\d)(?=\\D)"), "abcabc".matches("(a.c)\\1"), "<a><b>".replaceAll("<.+?>", "x"), "aaa".matches("a*+a"),
        Pattern.compile("^\u00e9.$", Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.MULTILINE).matcher("x\n\u00c9\ud83d\ude00\ny").find(),
        "\u03a9mega 3".replaceAll("\\p{Lu}|\\p{Digit}", "_"), "\u03b1b".replaceAll("\\p{IsGreek}", "g"), "hello".replaceAll("[a-z&&[^aeiou]]", "*"),
        Pattern.compile("\\d+").matcher("1 22 333").replaceAll(r -> "" + r.group().length()), Pattern.compile(",\\s*").splitAsStream("a, b,c").toList(), Pattern.quote("a.b"));
    try {
      Pattern.compile("(unclosed[");
    } catch (PatternSyntaxException e) {
      show(e.getDescription(), e.getIndex());
    }
  }

  static void volume() {
    Random random = new Random(1);
    Pattern doubled = Pattern.compile("\\b(\\w*?)(\\w)\\2(\\w*)\\b");
    Map<String, Integer> counts = new TreeMap<>();
    int hash = 0;
    for (int round = 0; round < 120; round++) {
      String text = IntStream.range(0, 200).mapToObj(i -> Integer.toString(random.nextInt(50_000), 9 + i % 20)).collect(Collectors.joining(round % 3 == 0 ? " \u2014 " : " "));
      doubled.matcher(text).results().forEach(r -> counts.merge(r.group(2), 1, Integer::sum));
      hash = hash * 31 + String.join("|", text.toUpperCase().split(" ")).hashCode();
    }
    show(counts, hash);
  }

  public static void main(String[] args) {
    for (String s : List.of("", " \t", "hello world", "  Stra\u00dfe caf\u00e9\nol\u00e9 ", "hello \u20ac \ud83d\ude00 world")) strings(s);
    builders();
    numbers();
    regex();
    volume();
  }
}
