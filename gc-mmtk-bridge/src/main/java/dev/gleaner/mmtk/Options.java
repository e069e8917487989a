package dev.gleaner.mmtk;

import dev.gleaner.api.CollectorConfig;
import dev.gleaner.api.CollectorOption;
import dev.gleaner.api.ConfigurationException;
import dev.gleaner.api.Sizes;
import java.util.ArrayList;
import java.util.List;

/**
 * A plan's options, checked here because MMTk panics on a bad one.
 *
 * @param nurseryBytes a fixed size for the nursery, or zero
 */
record Options(long nurseryBytes, boolean alwaysDefragments, boolean reservesCopyRoom) {
  private static final long MIN_NURSERY_BYTES = 1 << 20;

  private static final CollectorOption NURSERY =
      new CollectorOption(
          "nursery", "auto", "How much is allocated between minor collections: auto, or a size");
  private static final CollectorOption DEFRAGMENT =
      new CollectorOption(
          "defragment",
          "auto",
          "What a full collection moves: auto (sparse blocks) or always (all, as under --stress)");
  private static final CollectorOption COPY_RESERVE =
      new CollectorOption(
          "copy-reserve",
          "on",
          "Keep room within -Xmx for the copies of young objects: on, or off as in plain MMTk");

  static List<CollectorOption> declaredBy(Plan plan) {
    List<CollectorOption> options = new ArrayList<>();
    if (plan.isGenerational()) {
      options.add(NURSERY);
    }
    if (plan.hasImmixSpace()) {
      options.add(DEFRAGMENT);
    }
    if (plan == Plan.STICKY_IMMIX) {
      options.add(COPY_RESERVE);
    }
    return List.copyOf(options);
  }

  static Options of(Plan plan, CollectorConfig config) {
    return new Options(
        plan.isGenerational() ? nurseryBytes(plan, config) : 0,
        plan.hasImmixSpace() && (!isDefault(config, DEFRAGMENT, "always") || config.stress()),
        plan == Plan.STICKY_IMMIX && isDefault(config, COPY_RESERVE, "off"));
  }

  private static long nurseryBytes(Plan plan, CollectorConfig config) {
    String value = config.option(NURSERY.name());
    if (value.equals(NURSERY.defaultValue())) {
      return HeapSize.stressedNurseryBytes(plan, config);
    }
    long bytes = Sizes.parse(NURSERY.name(), value);
    if (bytes < MIN_NURSERY_BYTES || bytes > config.maxBytes()) {
      throw new ConfigurationException(
          "a nursery of %s is impossible; choose auto, or from %s to the heap's %s"
              .formatted(value, Sizes.format(MIN_NURSERY_BYTES), Sizes.format(config.maxBytes())));
    }
    return bytes;
  }

  private static boolean isDefault(CollectorConfig config, CollectorOption option, String other) {
    String value = config.option(option.name());
    if (!value.equals(option.defaultValue()) && !value.equals(other)) {
      throw new ConfigurationException(
          "%s cannot be '%s'; choose %s or %s"
              .formatted(option.name(), value, option.defaultValue(), other));
    }
    return value.equals(option.defaultValue());
  }
}
