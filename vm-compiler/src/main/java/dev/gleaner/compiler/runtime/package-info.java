/** What compiled code calls. The launcher has HotSpot inline all of this package. */
@NullMarked
package dev.gleaner.compiler.runtime;

import org.jspecify.annotations.NullMarked;
