package dev.gleaner.api;

import java.util.Map;
import java.util.OptionalLong;

/**
 * A collector's totals since it was made. A figure that it cannot give is absent, not zero. The
 * binding counts and times the pauses itself.
 *
 * @param usedBytes the memory that survived the last collection, and what was allocated since
 * @param committedBytes what counts against {@link CollectorConfig#maxBytes} now
 * @param cpuNanos the processor time of all threads in pauses, and of collector threads outside
 *     them
 * @param counters the collector's own figures, by camel-case name
 */
public record CollectorStatistics(
    long bytesAllocated,
    long usedBytes,
    long committedBytes,
    long peakCommittedBytes,
    OptionalLong bytesMoved,
    OptionalLong cpuNanos,
    Map<String, Long> counters) {
  /**
   * The counter, if a moving collector keeps it, of the bytes that its collections could have moved
   * but for pins of any kind. Logs show it for each pause.
   */
  public static final String BYTES_PINNED = "bytesPinned";
}
