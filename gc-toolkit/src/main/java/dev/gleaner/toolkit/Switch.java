package dev.gleaner.toolkit;

import dev.gleaner.api.CollectorConfig;
import dev.gleaner.api.CollectorOption;
import dev.gleaner.api.ConfigurationException;
import java.util.Locale;

/**
 * A collector's option that is on unless the user turns it off.
 *
 * @param purpose what it does when on
 */
public record Switch(String name, String purpose) {
  /** Returns the declaration for a provider's options. */
  public CollectorOption option() {
    return new CollectorOption(name, "on", "on or off: ".concat(purpose));
  }

  /**
   * Reads the user's choice.
   *
   * @throws ConfigurationException if it is neither
   */
  public boolean isOn(CollectorConfig config) {
    String value = config.option(name);
    return switch (value.strip().toLowerCase(Locale.ROOT)) {
      case "on", "true", "yes", "1" -> true;
      case "off", "false", "no", "0" -> false;
      default ->
          throw new ConfigurationException(
              "option '" + name + "' cannot be '" + value + "'; choose on or off");
    };
  }
}
