package dev.gleaner.binding;

import dev.gleaner.api.Cause;
import dev.gleaner.api.CollectorStatistics;

/**
 * One pause.
 *
 * @param index how many pauses came before
 * @param startNanos the request to stop, since the heap was opened
 * @param pauseNanos from that request until resumption, so with the time to safepoint
 * @param before the collector's totals once the world had stopped
 * @param after the collector's totals as it resumed
 */
public record PauseEvent(
    long index,
    Cause cause,
    boolean full,
    long startNanos,
    long pauseNanos,
    long timeToSafepointNanos,
    CollectorStatistics before,
    CollectorStatistics after) {}
