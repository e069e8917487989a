package dev.gleaner.compiler.host;

import dev.gleaner.compiler.ir.Position;
import dev.gleaner.compiler.runtime.GuestException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A guest exception that has no guest object yet. The runtime makes one when a handler needs it. So
 * a failing check allocates nothing in the guest's heap: it is no safepoint, and costs the code
 * around it neither roots nor hidden arguments.
 */
public final class Trap extends GuestException {
  /** As many frames as HotSpot keeps. */
  public static final int MAX_FRAMES = 1024;

  private static final long serialVersionUID = 1;

  private final String className;
  private final transient List<Position> stack = CodeLoader.guestStack(MAX_FRAMES);
  private transient @Nullable Position failedNullCheck;

  /** Stands for an instance of the guest class with this internal name, thrown here. */
  public Trap(String className, @Nullable String message) {
    super(message);
    this.className = className;
  }

  public String className() {
    return className;
  }

  public List<Position> stack() {
    return stack;
  }

  /** Returns the instruction, hidden or not, whose own null check failed, if that is the cause. */
  public @Nullable Position failedNullCheck() {
    return failedNullCheck;
  }

  public static Trap nullCheck() {
    Trap trap = nullPointer();
    trap.failedNullCheck = CodeLoader.innermostPosition();
    return trap;
  }

  public static Trap nullPointer() {
    return new Trap("java/lang/NullPointerException", null);
  }

  public static Trap divisionByZero() {
    return new Trap("java/lang/ArithmeticException", "/ by zero");
  }

  public static Trap outOfBounds(int index, int length) {
    return new Trap(
        "java/lang/ArrayIndexOutOfBoundsException",
        "Index " + index + " out of bounds for length " + length);
  }

  public static Trap negativeSize(int length) {
    return new Trap("java/lang/NegativeArraySizeException", Integer.toString(length));
  }

  public static Trap outOfMemory(String message) {
    return new Trap("java/lang/OutOfMemoryError", message);
  }

  public static Trap illegalState(String message) {
    return new Trap("java/lang/IllegalStateException", message);
  }

  public static Trap stackOverflow() {
    return new Trap("java/lang/StackOverflowError", null);
  }
}
