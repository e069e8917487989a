// stress: 64k
// input: 3 1,234.5 word true 0x1F the rest
import java.io.*;
import java.math.*;
import java.nio.charset.*;
import java.text.*;
import java.time.*;
import java.time.format.*;
import java.time.temporal.*;
import java.util.*;
import java.util.logging.*;

/** Formatting and scanning, standard input, charsets, locales, dates and logging. */
public class Formatting {
  static void numbers() throws Exception {
    System.out.printf("%5d|%-6s|%08.3f|%,d|%x|%e|%g|%c|%b|%+d|%(.1f|%10.4s|%%%n", 42, "left", Math.PI, 1L << 40, -1, 1e-7, 12345.678, 'c', null, 7, -2.55, "truncated");
    System.out.println("%,.2f %d".formatted(new BigDecimal("1234567.895"), BigInteger.TWO.pow(70)));
    for (String pattern : List.of("#,##0.00", "0.###E0", "00%", "\u00a4#.0;(#)")) System.out.println(new DecimalFormat(pattern).format(-1234.565));
    for (Locale locale : List.of(Locale.US, Locale.ROOT, Locale.GERMANY, Locale.forLanguageTag("ar-EG"))) {
      System.out.println(String.format(locale, "%,.2f ", -9876543.21) + NumberFormat.getPercentInstance(locale).format(0.256) + " " + NumberFormat.getIntegerInstance(locale).format(2500.5));
    }
    System.out.println(NumberFormat.getCurrencyInstance(Locale.US).format(1234.5) + " " + NumberFormat.getInstance(Locale.GERMANY).parse("1.234,5"));
    System.out.println(MessageFormat.format("{0} has {1,number,integer} {1,choice,1#file|1<files}", "disk", 1200));
    try {
      String.format("%d", "text");
    } catch (IllegalFormatException e) {
      System.out.println(e);
    }
  }

  static void input() throws IOException {
    System.out.println((char) System.in.read());
    Scanner in = new Scanner(System.in);
    System.out.println(in.nextDouble() + " " + in.hasNextInt() + " " + in.next() + " " + in.nextBoolean() + " " + Integer.decode(in.next()) + in.nextLine() + " " + in.hasNext());
    System.out.println(System.in.read() + " " + System.in.available() + " " + IO.readln() + " " + System.console());
    System.out.println(new Scanner("a,1;b,22").useDelimiter("[,;]").tokens().toList());
  }

  static void text() {
    String text = "caf\u00e9 \u20ac \u4e16\u754c \ud83d\ude00";
    for (String name : List.of("UTF-8", "UTF-16", "UTF-32LE", "US-ASCII", "latin1", "windows-1252", "Shift_JIS", "IBM037")) {
      Charset charset = Charset.forName(name);
      System.out.println(charset + " " + HexFormat.of().formatHex(text.getBytes(charset)) + " " + new String(text.getBytes(charset), charset));
    }
    // Searches and comparisons go a word at a time, so try every place in a few words.
    for (int at = 0; at < 20; at++) {
      String plain = "x".repeat(20), marked = plain.substring(0, at) + "\u00ff" + plain.substring(at + 1);
      System.out.print(marked.indexOf(0xff, 3, 19) + " " + marked.equals(plain) + marked.equals(new String(marked.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8)) + " ");
    }
    System.out.println(Charset.isSupported("absent") + " " + Charset.defaultCharset() + " " + "\u039f\u0394\u039f\u03a3 \u03a3".toLowerCase());
    System.out.println(Normalizer.normalize(text, Normalizer.Form.NFD).length() + " " + Character.getName(0x20ac) + " " + java.net.URLEncoder.encode(text, StandardCharsets.UTF_8));
  }

  static void time() {
    LocalDateTime moment = LocalDateTime.parse("2024-03-31T01:30:15");
    ZonedDateTime paris = moment.atZone(ZoneId.of("Europe/Paris")).plusHours(1);
    System.out.println(paris + " " + paris.toInstant() + " " + ChronoUnit.DAYS.between(LocalDate.EPOCH, moment) + " " + Duration.ofSeconds(4000));
    System.out.println(paris.format(DateTimeFormatter.ofPattern("EEEE d MMM yyyy, h:mm a")) + " " + DayOfWeek.MONDAY.getDisplayName(TextStyle.FULL, Locale.FRENCH));
    System.out.println(new SimpleDateFormat("yyyy-MM-dd HH:mm:ss EEE").format(new Date(1_700_000_000_000L)) + " " + new Date(0) + String.format(" %tF %<tT", moment));
    System.out.println(Math.abs(ZonedDateTime.now().toEpochSecond() - System.currentTimeMillis() / 1000) < 600);
  }

  static void logging() {
    Logger logger = Logger.getLogger("test");
    logger.setUseParentHandlers(false);
    System.setProperty("java.util.logging.SimpleFormatter.format", "%2$s %4$s: %5$s%n");
    Handler handler = new StreamHandler(System.out, new SimpleFormatter());
    logger.addHandler(handler);
    logger.log(Level.WARNING, "{0} left", 3);
    logger.fine("not shown");
    System.getLogger("test").log(System.Logger.Level.INFO, "through the system's logger");
    handler.flush();
  }

  public static void main(String[] args) throws Exception {
    numbers();
    input();
    text();
    time();
    logging();
  }
}
