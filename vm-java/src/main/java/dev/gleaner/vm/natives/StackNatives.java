package dev.gleaner.vm.natives;

import static dev.gleaner.api.ObjectLayout.NULL;

import dev.gleaner.binding.Mutator;
import dev.gleaner.compiler.host.CodeLoader;
import dev.gleaner.compiler.ir.Position;
import dev.gleaner.vm.classes.GuestClass;
import dev.gleaner.vm.classes.GuestMethod;
import dev.gleaner.vm.runtime.Exceptions;
import dev.gleaner.vm.runtime.JavaThread;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * The natives that look at the stack: of {@code Throwable}, {@code StackTraceElement} and
 * reflection.
 */
public final class StackNatives {
  /** What {@code StackTraceElement} takes for the line of a native method. */
  private static final int NATIVE_LINE = -2;

  private StackNatives() {}

  public static int captureStack(JavaThread thread, int throwable) {
    return thread.vm.backtraces.create(
        thread, Exceptions.stackFor(thread, thread.vm.classOf(throwable)));
  }

  /** Returns the module, class, method and file of a frame in a backtrace. */
  public static int namesOf(JavaThread thread, int frame) {
    GuestMethod method = (GuestMethod) thread.vm.backtraces.position(frame).method();
    GuestClass owner = method.owner;
    List<@Nullable String> names =
        Arrays.asList(owner.module(), owner.javaName(), method.node.name, owner.node.sourceFile);
    return thread.vm.strings.createAll(thread, names);
  }

  public static int lineOf(JavaThread thread, int frame) {
    Position position = thread.vm.backtraces.position(frame);
    return ((GuestMethod) position.method()).is(Opcodes.ACC_NATIVE) ? NATIVE_LINE : position.line();
  }

  public static int getCallerClass(JavaThread thread) {
    // This method and the one that asks, then perhaps those of a reflective call.
    List<Position> stack = CodeLoader.guestStack(5);
    for (int i = 2; i < stack.size(); i++) {
      GuestClass owner = ((GuestMethod) stack.get(i).method()).owner;
      if (!owner.name.equals("java/lang/reflect/Method")
          || !((GuestMethod) stack.get(i).method()).node.name.equals("invoke")) {
        return thread.vm.constants.mirror(thread, owner);
      }
    }
    return NULL;
  }

  public static int getClassAccessFlags(Mutator mutator, int mirror) {
    return ClassNatives.getClassAccessFlagsRaw0(mutator, mirror);
  }
}
