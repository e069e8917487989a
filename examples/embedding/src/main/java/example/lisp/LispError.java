package example.lisp;

/** A mistake in a Lisp program. */
final class LispError extends RuntimeException {
  private static final long serialVersionUID = 1;

  LispError(String message) {
    super(message);
  }
}
