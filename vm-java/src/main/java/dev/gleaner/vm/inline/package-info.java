/** The VM's fast paths, for compiled code. The launcher has HotSpot inline all of this package. */
@NullMarked
package dev.gleaner.vm.inline;

import org.jspecify.annotations.NullMarked;
