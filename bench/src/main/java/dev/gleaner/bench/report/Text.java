package dev.gleaner.bench.report;

import java.math.BigDecimal;
import java.math.MathContext;

/** Numbers and names as reports show them. */
public final class Text {
  private static final MathContext THREE_DIGITS = new MathContext(3);

  private Text() {}

  /** The user's text must not break a line or drive the terminal. */
  public static String printable(String text) {
    return text.replaceAll("\\p{Cc}", "?");
  }

  /** Keeps text from being markup in HTML or SVG. */
  static String escapeMarkup(String text) {
    return printable(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }

  static String escapeMarkdown(String text) {
    return escapeMarkup(text).replaceAll("[\\\\`*_\\[\\]|]", "\\\\$0");
  }

  /** Writes three significant digits, or all of a larger whole part. */
  static String number(double value) {
    return value >= 100
        ? Long.toString(Math.round(value))
        : BigDecimal.valueOf(value).round(THREE_DIGITS).toPlainString();
  }
}
