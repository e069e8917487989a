package dev.gleaner.compiler.parse;

import dev.gleaner.compiler.ir.Node;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The locals and operand stack of the abstract interpretation. A wide value's second slot is null.
 */
final class FrameState {
  final @Nullable Node[] slots;
  private final int locals;
  private int top;

  FrameState(int locals, int stack) {
    this.locals = locals;
    // A landing pad needs a slot for the exception, even if the method's own code needs none.
    slots = new Node[locals + stack + 1];
    top = locals;
  }

  FrameState copy() {
    FrameState copy = withEmptyStack();
    System.arraycopy(slots, locals, copy.slots, locals, top - locals);
    copy.top = top;
    return copy;
  }

  FrameState withEmptyStack() {
    FrameState copy = new FrameState(locals, slots.length - locals - 1);
    System.arraycopy(slots, 0, copy.slots, 0, locals);
    return copy;
  }

  /** Returns the number of slots in use, locals included. */
  int size() {
    return top;
  }

  Node load(int local) {
    return Objects.requireNonNull(slots[local], "a local is read before it is written");
  }

  /** Pushes a value; one of kind {@code VOID} takes no room. */
  void push(Node value) {
    for (int i = 0; i < value.kind.size(); i++) {
      slots[top++] = i == 0 ? value : null;
    }
  }

  Node pop() {
    top -= slots[top - 1] == null ? 2 : 1;
    return load(top);
  }

  /** Pops several values, and returns them in the order in which they were pushed. */
  Node[] pop(int count) {
    Node[] values = new Node[count];
    for (int i = count - 1; i >= 0; i--) {
      values[i] = pop();
    }
    return values;
  }

  void drop(int slotCount) {
    top -= slotCount;
  }

  /** Copies the top {@code count} slots to below the {@code depth} slots under them. */
  void duplicate(int count, int depth) {
    int start = top - count - depth;
    System.arraycopy(slots, start, slots, start + count, count + depth);
    System.arraycopy(slots, top, slots, start, count);
    top += count;
  }

  void replace(Node old, Node value) {
    for (int i = 0; i < top; i++) {
      if (slots[i] == old) {
        slots[i] = value;
      }
    }
  }
}
