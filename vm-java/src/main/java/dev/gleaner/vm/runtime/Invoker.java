package dev.gleaner.vm.runtime;

/** Calls one guest method from host code. See {@link JavaThread#call}. */
public interface Invoker {
  long call(JavaThread thread, long top, long[] arguments);
}
