package dev.gleaner.compiler.ir;

import org.jspecify.annotations.Nullable;

/**
 * A place in guest code.
 *
 * @param instruction an index into the method's instruction list
 * @param line the source line, or -1
 * @param caller the call that this method was inlined into, if it was
 */
public record Position(SourceMethod method, int instruction, int line, @Nullable Position caller) {}
