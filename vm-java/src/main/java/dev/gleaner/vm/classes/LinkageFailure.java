package dev.gleaner.vm.classes;

import dev.gleaner.compiler.host.Trap;
import org.jspecify.annotations.Nullable;

/**
 * A class or member cannot be linked. The guest sees it when it reaches the place that needs it.
 */
public final class LinkageFailure extends RuntimeException {
  private static final long serialVersionUID = 1;
  private static final String MISSING = "NoClassDefFoundError";

  private final String error;

  /** Stands for the error with this simple name in {@code java.lang}. */
  public LinkageFailure(String error, @Nullable String message) {
    super(message, null, false, false);
    this.error = error;
  }

  /** Stands for a part of Java that Gleaner does not run. */
  public static LinkageFailure unsupported(String what) {
    return new LinkageFailure("UnsatisfiedLinkError", "Gleaner does not support " + what);
  }

  static LinkageFailure missing(String className) {
    return new LinkageFailure(MISSING, className);
  }

  /** Tells whether the cause is that no class has this internal name. */
  public boolean isMissing(String className) {
    return error.equals(MISSING) && className.equals(getMessage());
  }

  /** Returns the guest's error, as thrown at the caller's place. */
  public Trap toTrap() {
    return new Trap("java/lang/" + error, getMessage());
  }

  /** Returns the error as the guest would print it. */
  public String describe() {
    return "java.lang." + error + ": " + getMessage();
  }
}
