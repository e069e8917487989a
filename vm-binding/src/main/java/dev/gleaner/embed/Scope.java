package dev.gleaner.embed;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The roots that a thread makes between two points. Scopes nest, and close innermost first. */
public final class Scope implements AutoCloseable {
  final @Nullable Scope outer;

  private final HeapThread thread;
  private final long top;

  /** Null once this is closed, so that one comparison checks both the thread and the lifetime. */
  private @Nullable Thread user;

  Scope(HeapThread thread, @Nullable Scope outer) {
    this.thread = thread;
    this.outer = outer;
    top = thread.mutator.top();
    user = thread.mutator.thread();
  }

  HeapThread checkUsable() {
    if (user != Thread.currentThread() || !thread.mutator.isRunning()) {
      thread.checkRunning();
      throw new IllegalStateException("the value is stale: its scope is closed");
    }
    return thread;
  }

  /** Closes this scope, and returns one of its values as a value of the scope around it. */
  public Value closeWith(Value result) {
    int bits = result.bitsFor(checkUsable());
    close();
    return thread.root(bits);
  }

  /**
   * Drops this scope's roots. Closing it again does nothing.
   *
   * @throws IllegalStateException if a scope inside it is still open
   */
  @Override
  public void close() {
    if (user != null) {
      if (checkUsable().scope != this) {
        throw new IllegalStateException("scopes must close innermost first");
      }
      end();
    }
  }

  boolean isOpen() {
    return user != null;
  }

  void end() {
    user = null;
    thread.mutator.setTop(top);
    thread.scope = Objects.requireNonNullElse(outer, this);
  }
}
