package dev.gleaner.vm.runtime;

import dev.gleaner.api.Memory;
import dev.gleaner.compiler.host.Trap;
import dev.gleaner.compiler.ir.Position;
import dev.gleaner.compiler.ir.Storage;
import dev.gleaner.vm.classes.GuestMethod;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;

/** Stacks as the guest stores them: an {@code int[]} of numbers that stand for positions. */
public final class Backtraces {
  private final IdentityHashMap<Position, Integer> ids = new IdentityHashMap<>();
  private final List<Position> positions = new ArrayList<>();

  Backtraces() {}

  /** Returns a guest array for the innermost {@link Trap#MAX_FRAMES} frames of a stack. */
  public int create(JavaThread thread, List<Position> stack) {
    int length = Math.min(stack.size(), Trap.MAX_FRAMES);
    int array = thread.newArray(thread.vm.classes.load("[I"), length);
    synchronized (this) {
      for (int i = 0; i < length; i++) {
        Integer id = ids.get(stack.get(i));
        if (id == null) {
          id = positions.size();
          ids.put(stack.get(i), id);
          positions.add(stack.get(i));
        }
        Memory.putInt(thread.address(array) + Storage.ELEMENTS + (long) i * Integer.BYTES, id);
      }
    }
    return array;
  }

  public synchronized Position position(int id) {
    return positions.get(id);
  }

  List<Position> read(JavaThread thread, int array) {
    List<Position> stack = new ArrayList<>();
    for (int i = 0; i < thread.length(array); i++) {
      stack.add(position(thread.read(array, Storage.ELEMENTS + (long) i * Integer.BYTES)));
    }
    return stack;
  }

  /** Writes a stack for Gleaner's own messages, a line a frame. */
  public static String format(List<Position> stack) {
    StringBuilder text = new StringBuilder();
    for (Position position : stack) {
      text.append("\n\tat ").append(format(position));
    }
    return text.toString();
  }

  static String format(Position position) {
    GuestMethod method = (GuestMethod) position.method();
    String place =
        !method.hasCode()
            ? "Native Method"
            : Objects.requireNonNullElse(method.owner.node.sourceFile, "Unknown Source")
                + (position.line() < 0 ? "" : ":" + position.line());
    return method.owner + "." + method.node.name + "(" + place + ")";
  }
}
