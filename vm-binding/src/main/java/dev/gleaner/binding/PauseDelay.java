package dev.gleaner.binding;

import java.util.List;

/**
 * A mutator that has kept a pause waiting for long, and may go on doing so.
 *
 * @param startNanos the request to stop, since the heap was opened
 * @param waitedNanos how long the pause has waited so far
 * @param stack where the thread is, innermost frame first, as {@link Mutator#describeStack} says
 */
public record PauseDelay(long startNanos, long waitedNanos, String thread, List<String> stack) {}
