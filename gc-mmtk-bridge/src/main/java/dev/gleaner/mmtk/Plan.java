package dev.gleaner.mmtk;

import static dev.gleaner.api.Capability.GENERATIONAL;
import static dev.gleaner.api.Capability.MOVES;
import static dev.gleaner.api.Capability.ONE_PER_PROCESS;
import static dev.gleaner.api.Capability.PINS;
import static dev.gleaner.api.Capability.PINS_TRANSITIVELY;

import dev.gleaner.api.Capability;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;

/**
 * MMTk's plans. MMTk does not tell which of them can pin, and panics when one that cannot gets a
 * pinning root, so this table must be right.
 */
enum Plan {
  NO_GC("NoGC", "allocates until the heap is full, and never collects", PINS, PINS_TRANSITIVELY),
  SEMI_SPACE("SemiSpace", "copies all survivors to the other half of the heap", MOVES),
  GEN_COPY("GenCopy", "a copying nursery over two semispaces", MOVES, GENERATIONAL),
  GEN_IMMIX("GenImmix", "a copying nursery over Immix", MOVES, GENERATIONAL),
  MARK_SWEEP("MarkSweep", "size-class free lists, swept lazily", PINS, PINS_TRANSITIVELY),
  PAGE_PROTECT(
      "PageProtect",
      "a page for each object, protected once it is freed, for debugging",
      PINS,
      PINS_TRANSITIVELY),
  IMMIX("Immix", "mark-region, defragmenting where it pays", MOVES, PINS, PINS_TRANSITIVELY),
  STICKY_IMMIX(
      "StickyImmix",
      "Immix with sticky marks, copying young survivors",
      MOVES,
      GENERATIONAL,
      PINS,
      PINS_TRANSITIVELY),
  CONCURRENT_IMMIX(
      "ConcurrentImmix", "Immix that marks while the program runs", MOVES, PINS, PINS_TRANSITIVELY),
  MARK_COMPACT("MarkCompact", "sliding compaction, with a forwarding word for each object", MOVES),
  COMPRESSOR("Compressor", "sliding compaction within regions, from a bitmap", MOVES);

  final String mmtkName;
  final String description;

  @SuppressWarnings("ImmutableEnumChecker") // The view is unmodifiable.
  final Set<Capability> capabilities;

  Plan(String mmtkName, String description, Capability... capabilities) {
    this.mmtkName = mmtkName;
    this.description = description;
    this.capabilities = Collections.unmodifiableSet(EnumSet.of(ONE_PER_PROCESS, capabilities));
  }

  String collectorName() {
    return "mmtk:" + mmtkName;
  }

  boolean collects() {
    return this != NO_GC;
  }

  boolean isConcurrent() {
    return this == CONCURRENT_IMMIX;
  }

  boolean isGenerational() {
    return capabilities.contains(GENERATIONAL);
  }

  /** Tells whether workers copy objects to fresh memory, and not just slide them. */
  boolean copies() {
    return hasImmixSpace() || this == SEMI_SPACE || this == GEN_COPY;
  }

  boolean slides() {
    return this == MARK_COMPACT || this == COMPRESSOR;
  }

  boolean hasImmixSpace() {
    return this == IMMIX || this == STICKY_IMMIX || this == CONCURRENT_IMMIX || this == GEN_IMMIX;
  }
}
