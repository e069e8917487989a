package dev.gleaner.bench.runner;

import dev.gleaner.api.ConfigurationException;
import dev.gleaner.api.Sizes;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.function.LongSupplier;

/** A heap's size: a {@code factor} of a workload's minimum heap, or else {@code bytes}. */
public record HeapSize(double factor, long bytes) {
  /** Sizes first and then multiples, each from the smallest. */
  public static final Comparator<HeapSize> ORDER =
      Comparator.comparingDouble(HeapSize::factor).thenComparingLong(HeapSize::bytes);

  /** HotSpot rounds its heap up to this, so every collector gets a multiple of it. */
  static final long STEP = 2 << 20;

  /**
   * Reads {@code 1.5x} or {@code 64m}.
   *
   * @throws ConfigurationException if it is neither
   */
  public static HeapSize parse(String text) {
    String spelled = text.strip();
    if (spelled.matches("\\d{1,4}(\\.\\d{1,4})?[xX]")) {
      double factor = Double.parseDouble(spelled.substring(0, spelled.length() - 1));
      if (factor > 0) {
        return new HeapSize(factor, 0);
      }
    } else if (spelled.matches(".*[mMgG].*")) {
      long bytes = Sizes.parse("--heaps", spelled);
      if (bytes > 0) {
        return new HeapSize(0, roundUp((double) bytes));
      }
    }
    throw new ConfigurationException(
        "--heaps: '" + text + "' is neither a multiple such as 1.5x nor a size such as 64m");
  }

  static long roundUp(double bytes) {
    return (long) Math.ceil(bytes / STEP) * STEP;
  }

  boolean isRelative() {
    return factor > 0;
  }

  long bytesFor(LongSupplier minHeapBytes) {
    return isRelative() ? roundUp(factor * minHeapBytes.getAsLong()) : bytes;
  }

  @Override
  public String toString() {
    return isRelative()
        ? BigDecimal.valueOf(factor).stripTrailingZeros().toPlainString() + "x"
        : Sizes.format(bytes);
  }
}
