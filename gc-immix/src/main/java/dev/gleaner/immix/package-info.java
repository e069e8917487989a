/** Immix: bump allocation into the free lines of blocks, with opportunistic evacuation. */
@NullMarked
package dev.gleaner.immix;

import org.jspecify.annotations.NullMarked;
