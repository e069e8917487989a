package dev.gleaner.bench.results;

import org.jspecify.annotations.Nullable;

/**
 * What HotSpot's G1 makes of a workload. It outlives builds of Gleaner.
 *
 * @param input the digest of the workload's classes and input, and of the JDK's version
 * @param output the digest of its standard output
 * @param wallMillis its time in a heap of the default size
 * @param minHeapBytes the smallest heap in which it ran, if that was searched for
 */
public record Baseline(
    String workload, String input, String output, double wallMillis, @Nullable Long minHeapBytes)
    implements Entry {}
