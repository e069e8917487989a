package dev.gleaner.api;

/** A mistake in what the user asked for. Its message is one line: the cause, then the choices. */
public final class ConfigurationException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public ConfigurationException(String message) {
    super(message);
  }
}
