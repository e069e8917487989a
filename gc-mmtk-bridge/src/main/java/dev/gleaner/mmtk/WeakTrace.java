package dev.gleaner.mmtk;

import dev.gleaner.api.Binding;
import dev.gleaner.api.WeakForwarder;
import dev.gleaner.api.WeakTracer;

/** The weak references of one pause. What must be traced goes to Rust as an {@link Answer}. */
final class WeakTrace implements WeakTracer, WeakForwarder {
  private final Binding binding;
  private final Answer answer;
  private final boolean full;
  private final boolean clearsSoftReferences;
  private boolean listsSurvivors;

  WeakTrace(Binding binding, Answer answer, boolean full, boolean desperate) {
    this.binding = binding;
    this.answer = answer;
    this.full = full;
    clearsSoftReferences = full && desperate;
  }

  /** Decides until there is something to trace, or nothing left to decide. */
  void decide() {
    boolean again;
    do {
      again = binding.decideWeak(this);
    } while (again && answer.isEmpty());
  }

  void forwardAll(boolean listSurvivors) {
    listsSurvivors = listSurvivors;
    binding.forwardWeak(this);
  }

  @Override
  public boolean isFull() {
    return full;
  }

  @Override
  public boolean clearsSoftReferences() {
    return clearsSoftReferences;
  }

  @Override
  public boolean isLive(int ref) {
    return Native.SURVIVES.call(ref) != 0;
  }

  @Override
  public void keepAlive(int ref) {
    answer.add(ref);
  }

  @Override
  public int forward(int ref) {
    if (listsSurvivors) {
      answer.add(ref);
    }
    return (int) Native.FORWARD.call(ref);
  }

  /** Every plan promotes an object the first time that it survives. */
  @Override
  public boolean isTenured(int ref) {
    return true;
  }
}
