package dev.gleaner.mmtk;

import static dev.gleaner.api.ObjectLayout.ADDRESSABLE_BYTES;

import dev.gleaner.api.ConfigurationException;
import dev.gleaner.api.Sizes;
import java.io.BufferedReader;
import java.io.FileReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * Where MMTk puts the heap. It maps at fixed addresses and panics if one is taken, so the range is
 * chosen from the gaps in the process's map.
 *
 * @param spaceBytes the size of each space's own range; or zero if spaces share the whole range
 * @param maxHeapBytes the largest heap for which a copying worker always finds addresses
 */
record AddressRange(long base, long start, long end, long spaceBytes, long maxHeapBytes) {
  private static final long CHUNK_BYTES = 4L << 20;
  private static final long SPACE_BYTES = 2L << 30;

  /** GenCopy has the most. */
  private static final int MAX_SPACES = 6;

  /** The kernel places mappings of its own choosing far above this, and the JVM far below. */
  private static final long FIRST_HIGH_BASE = 1L << 40;

  /**
   * A range for each space is MMTk's fastest layout, and starts at once. It exists only at low
   * addresses, and references reach too few of them for a large heap.
   */
  private static final AddressRange CONTIGUOUS =
      new AddressRange(
          0, SPACE_BYTES, (1 + MAX_SPACES) * SPACE_BYTES, SPACE_BYTES, SPACE_BYTES / 2);

  private static AddressRange shared(long base) {
    return new AddressRange(
        base, base + CHUNK_BYTES, base + ADDRESSABLE_BYTES, 0, ADDRESSABLE_BYTES / 2);
  }

  static AddressRange choose(Plan plan, long maxBytes) {
    for (String limit : readProc("self/limits")) {
      if (limit.startsWith("Max address space") && !limit.matches("\\D*unlimited.*")) {
        throw new ConfigurationException(
            "MMTk reserves terabytes of addresses for its tables; set ulimit -v to unlimited");
      }
    }
    List<String> mappings = readProc("self/maps");
    // Nothing can hold PageProtect's space to a range of its own: it protects what it is given.
    if (plan != Plan.PAGE_PROTECT
        && maxBytes <= CONTIGUOUS.maxHeapBytes
        && CONTIGUOUS.isFree(mappings)) {
      return CONTIGUOUS;
    }
    AddressRange range = shared(0);
    if (maxBytes > range.maxHeapBytes) {
      throw new ConfigurationException(
          "a heap of %s is too large for MMTk; choose at most %s"
              .formatted(Sizes.format(maxBytes), Sizes.format(range.maxHeapBytes)));
    }
    for (long base = FIRST_HIGH_BASE; !range.isFree(mappings); base += ADDRESSABLE_BYTES) {
      range = shared(base);
    }
    return range;
  }

  private boolean isFree(List<String> mappings) {
    for (String line : mappings) {
      int dash = line.indexOf('-');
      long from = Long.parseUnsignedLong(line, 0, dash, 16);
      long to = Long.parseUnsignedLong(line, dash + 1, line.indexOf(' '), 16);
      if (from < end && to > start) {
        return false;
      }
    }
    return true;
  }

  /** Returns how many mappings the kernel allows a process. */
  static long maxMappings() {
    return Long.parseLong(readProc("sys/vm/max_map_count").getFirst());
  }

  private static List<String> readProc(String name) {
    try (var in = new BufferedReader(new FileReader("/proc/" + name, StandardCharsets.UTF_8))) {
      return in.readAllLines();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
