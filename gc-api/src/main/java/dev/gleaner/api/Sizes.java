package dev.gleaner.api;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Byte counts as people write them. Units are powers of 1024, as for {@code java -Xmx}. */
public final class Sizes {
  private static final String UNITS = "kmgt";
  private static final Pattern SIZE =
      Pattern.compile("(\\d{1,19}(?:\\.\\d{1,19})?) ?(?:([kmgt])(?:i?b)?|b)?");

  private Sizes() {}

  /**
   * Reads a size such as {@code 4096}, {@code 64m}, {@code 64MB} or {@code 1.5g}.
   *
   * @param what names the setting in the error message
   * @throws ConfigurationException if {@code text} is no size
   */
  public static long parse(String what, String text) {
    Matcher size = SIZE.matcher(text.strip().toLowerCase(Locale.ROOT));
    if (size.matches() && (size.group(2) != null || !size.group(1).contains("."))) {
      int shift = size.group(2) == null ? 0 : 10 * (UNITS.indexOf(size.group(2)) + 1);
      double bytes = Double.parseDouble(size.group(1)) * (1L << shift);
      if (bytes < 0x1p53) {
        return (long) bytes;
      }
    }
    throw new ConfigurationException(
        what
            + ": '"
            + text
            + "' is not a size; write bytes, or a number with k, m or g, as in 64m");
  }

  /** Writes a size in the largest unit that leaves a whole number, so that it parses back. */
  public static String format(long bytes) {
    int unit = bytes == 0 ? 0 : Math.min(UNITS.length(), Long.numberOfTrailingZeros(bytes) / 10);
    return (bytes >> (10 * unit)) + (unit == 0 ? "" : UNITS.substring(unit - 1, unit));
  }
}
