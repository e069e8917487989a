/**
 * The runtime's side of the SPI: threads, safepoints, roots and weak references, written once for
 * every collector. Start at {@link dev.gleaner.binding.Heap}.
 */
@NullMarked
package dev.gleaner.binding;

import org.jspecify.annotations.NullMarked;
