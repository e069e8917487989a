/** The stock collector: generational mark-sweep over size classes, which moves nothing. */
@NullMarked
package dev.gleaner.stock;

import org.jspecify.annotations.NullMarked;
