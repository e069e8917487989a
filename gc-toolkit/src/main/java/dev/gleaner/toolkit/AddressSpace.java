package dev.gleaner.toolkit;

import static dev.gleaner.api.ObjectLayout.ADDRESSABLE_BYTES;

import dev.gleaner.api.ConfigurationException;
import dev.gleaner.api.Sizes;

/**
 * The addresses of one heap, and of its side tables. The range is several times the heap's limit,
 * so that gaps between large objects cost addresses and not memory.
 */
final class AddressSpace implements AutoCloseable {
  private static final long HUGE_PAGE_BYTES = 2L << 20;
  private static final int AMPLE_FACTOR = 8;
  private static final int SUFFICIENT_FACTOR = 2;

  /** A smaller heap would overshoot its limit noticeably by rounding up to huge pages. */
  private static final long MIN_BYTES_FOR_HUGE_PAGES = 8 * HUGE_PAGE_BYTES;

  final long base;
  final long start;
  final long end;

  /** Pairs of address and size. */
  private final LongList mappings = new LongList();

  AddressSpace(long maxBytes) {
    int factor = Platform.CURRENT.reservesForFree() ? AMPLE_FACTOR : SUFFICIENT_FACTOR;
    long bytes = rangeBytes(factor * maxBytes);
    long low = mapLow(bytes);
    if (low == 0) {
      long fewer = rangeBytes(SUFFICIENT_FACTOR * maxBytes);
      low = mapLow(fewer);
      bytes = low == 0 ? bytes : fewer;
    }
    start = low != 0 ? low : (map(bytes + HUGE_PAGE_BYTES) + HUGE_PAGE_BYTES) & -HUGE_PAGE_BYTES;
    base = low != 0 ? 0 : start - HUGE_PAGE_BYTES;
    end = start + bytes;
    if (maxBytes >= MIN_BYTES_FOR_HUGE_PAGES) {
      Platform.CURRENT.preferHugePages(start, bytes);
    }
  }

  private static long rangeBytes(long wanted) {
    return Math.min(wanted & -HUGE_PAGE_BYTES, ADDRESSABLE_BYTES - HUGE_PAGE_BYTES);
  }

  /** Maps where a base of zero reaches, from the top down because the JVM sits at the bottom. */
  private long mapLow(long bytes) {
    long step = Math.clamp(bytes, ADDRESSABLE_BYTES / 256, ADDRESSABLE_BYTES / 16);
    for (long address = ADDRESSABLE_BYTES - bytes; address > 0; address -= step) {
      if (Platform.CURRENT.mapAt(address, bytes)) {
        return own(address, bytes);
      }
    }
    return 0;
  }

  /** Maps zero pages anywhere, until {@link #close}. */
  long map(long bytes) {
    long address = Platform.CURRENT.map(bytes);
    if (address == 0) {
      close();
      throw new ConfigurationException(
          "the system refuses "
              + Sizes.format(bytes)
              + " of address space; choose a smaller heap, or raise ulimit -v");
    }
    return own(address, bytes);
  }

  private long own(long address, long bytes) {
    mappings.add(address);
    mappings.add(bytes);
    return address;
  }

  @Override
  public void close() {
    for (int i = 0; i < mappings.size(); i += 2) {
      Platform.CURRENT.unmap(mappings.get(i), mappings.get(i + 1));
    }
    mappings.clear();
  }
}
