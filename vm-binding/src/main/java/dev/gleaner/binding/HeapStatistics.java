package dev.gleaner.binding;

import dev.gleaner.api.CollectorStatistics;

/**
 * A heap's totals since it was opened.
 *
 * @param pauseNanos every pause, from the request to stop until resumption
 * @param finalizersRun those started from the queue
 * @param finalizersInlined those that compiled code ran in place, with no collection
 * @param collector the figures that the collector keeps itself
 */
public record HeapStatistics(
    long collections,
    long fullCollections,
    long pauseNanos,
    long maxPauseNanos,
    long maxTimeToSafepointNanos,
    long finalizersRun,
    long finalizersInlined,
    CollectorStatistics collector) {}
