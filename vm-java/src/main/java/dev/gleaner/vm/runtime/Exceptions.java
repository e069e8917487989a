package dev.gleaner.vm.runtime;

import static dev.gleaner.api.ObjectLayout.NULL;

import dev.gleaner.api.Memory;
import dev.gleaner.compiler.host.CodeLoader;
import dev.gleaner.compiler.host.Trap;
import dev.gleaner.compiler.ir.Position;
import dev.gleaner.compiler.runtime.GuestException;
import dev.gleaner.vm.classes.GuestClass;
import dev.gleaner.vm.classes.GuestMethod;
import dev.gleaner.vm.classes.Resolution;
import java.util.List;
import java.util.StringJoiner;

/**
 * Guest exceptions, which unwind the stack as host exceptions. That is a {@link Trap}, or the one
 * constant that says that the throwable is in the thread's root.
 */
public final class Exceptions {
  @SuppressWarnings("StaticAssignmentOfThrowable") // It has neither a stack nor state.
  private static final GuestException THROWN = new GuestException("a guest throwable");

  private final Vm vm;

  /** The root of the error to throw when there is no room to make another. */
  private long lastResort;

  Exceptions(Vm vm) {
    this.vm = vm;
  }

  /** Makes the error of last resort, while there is room. */
  public void prepare(JavaThread thread) {
    lastResort = vm.heap.globals().add((int) thread.call(vm.guestMethod("Failures", "lastResort")));
  }

  /** Returns the host exception that throws a guest's throwable. No safepoint. */
  public static GuestException wrap(JavaThread thread, int throwable) {
    Memory.putInt(thread.thrown, throwable);
    return THROWN;
  }

  /**
   * Takes the throwable of a caught exception, or returns null if it has yet to be made. No
   * safepoint.
   */
  public static int take(JavaThread thread, GuestException exception) {
    if (exception != THROWN) {
      return NULL;
    }
    int throwable = Memory.getInt(thread.thrown);
    Memory.putInt(thread.thrown, NULL);
    return throwable;
  }

  /** Returns the throwable of a caught exception. It throws nothing that the guest could catch. */
  public int unwrap(JavaThread thread, GuestException exception) {
    if (!(exception instanceof Trap trap)) {
      return take(thread, exception);
    }
    long top = thread.borrowReserve();
    try {
      return instantiate(thread, trap);
    } catch (GuestException e) {
      if (lastResort == 0) {
        throw new IllegalStateException(
            "cannot start the JDK: "
                + trap.className()
                + ": "
                + trap.getMessage()
                + " at "
                + trap.stack(),
            e);
      }
      int other = take(thread, e);
      return other != NULL ? other : Memory.getInt(lastResort);
    } finally {
      thread.trapStack = null;
      thread.setTop(top);
    }
  }

  private int instantiate(JavaThread thread, Trap trap) {
    GuestClass type = vm.classes.load(trap.className());
    vm.initialization.initialize(thread, type);
    Position check = trap.failedNullCheck();
    String text =
        check == null
            ? trap.getMessage()
            : ((GuestMethod) check.method()).explainNull(check.instruction());
    long message = thread.push(vm.strings.create(thread, text));
    long throwable = thread.push(thread.newObject(type));
    thread.trapStack = trap.stack();
    GuestMethod constructor = Resolution.method(type, "<init>", "(Ljava/lang/String;)V", false);
    thread.call(constructor, Memory.getInt(throwable), Memory.getInt(message));
    return Memory.getInt(throwable);
  }

  /** Returns the stack of a throwable of this class that is being made now. No safepoint. */
  public static List<Position> stackFor(JavaThread thread, GuestClass throwable) {
    if (thread.trapStack != null) {
      return thread.trapStack;
    }
    // Leaves room for the frames that make the throwable, which are not part of its stack.
    List<Position> stack = CodeLoader.guestStack(Trap.MAX_FRAMES + 2 * throwable.supertypes.size());
    int first = 0;
    for (String skipped : List.of("fillInStackTrace", "<init>")) {
      while (first < stack.size()
          && stack.get(first).method() instanceof GuestMethod method
          && method.node.name.equals(skipped)
          && throwable.isSubtypeOf(method.owner)) {
        first++;
      }
    }
    return stack.subList(first, stack.size());
  }

  /** Describes an exception that escaped the VM's own guest code, without running more of that. */
  String describe(JavaThread thread, GuestException exception) {
    if (exception instanceof Trap trap) {
      return trap.className() + ": " + trap.getMessage() + Backtraces.format(trap.stack());
    }
    GuestClass base = vm.classes.load("java/lang/Throwable");
    StringJoiner text = new StringJoiner("\ncaused by ");
    for (int next = take(thread, exception), last = NULL; next != NULL && next != last; ) {
      int message = thread.read(next, base.placeOf("detailMessage"));
      int backtrace = thread.read(next, base.placeOf("backtrace"));
      text.add(
          vm.classOf(next)
              + (message == NULL ? "" : ": " + vm.strings.read(thread, message))
              + (backtrace == NULL
                  ? ""
                  : Backtraces.format(vm.backtraces.read(thread, backtrace))));
      last = next;
      next = thread.read(next, base.placeOf("cause"));
    }
    return text.toString();
  }
}
