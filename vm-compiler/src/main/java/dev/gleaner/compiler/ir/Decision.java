package dev.gleaner.compiler.ir;

import org.jspecify.annotations.Nullable;

/**
 * What a pass decided about a node, for those who ask why.
 *
 * @param reason the node that the verdict's last words lead up to, if any
 */
public record Decision(Node subject, String verdict, @Nullable Node reason) {
  @Override
  public String toString() {
    String what =
        switch (subject.op) {
          case REGISTER_FINALIZER -> "finalizer of " + subject.input(0);
          case PRESERVE_BEGIN -> "preserve region " + subject;
          default -> subject + " = new " + subject.label;
        };
    String cause = "";
    if (reason != null) {
      cause = (reason.label == null ? "" : " " + reason.label) + placeOf(reason);
    }
    return what + placeOf(subject) + ": " + verdict + cause;
  }

  /** Names the innermost place that has a line, which the VM's own code lacks. */
  private static String placeOf(Node node) {
    for (Position at = node.position; at != null; at = at.caller()) {
      if (at.line() >= 0) {
        return " (" + at.method().code().name + ", line " + at.line() + ")";
      }
    }
    return "";
  }
}
