package dev.gleaner.vm.jdk;

import java.text.DecimalFormatSymbols;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Spares a plain {@code printf} the locale data, which take longer to translate than all the rest.
 */
final class FormatterPatch {
  private FormatterPatch() {}

  static native DecimalFormatSymbols getDecimalFormatSymbols(@Nullable Locale locale);

  @Inject
  static boolean isPlain(@Nullable Locale locale) {
    return locale == null
        || locale.equals(Locale.US)
        || locale.equals(Locale.ENGLISH)
        || locale.equals(Locale.ROOT);
  }

  @Substitute
  static char getZero(@Nullable Locale locale) {
    return isPlain(locale) ? '0' : getDecimalFormatSymbols(locale).getZeroDigit();
  }

  @Substitute
  static char getDecimalSeparator(@Nullable Locale locale) {
    return isPlain(locale) ? '.' : getDecimalFormatSymbols(locale).getDecimalSeparator();
  }
}
