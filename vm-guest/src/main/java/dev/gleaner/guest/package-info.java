/** The small API that Java programs may call. Ordinary programs need none of it. */
@NullMarked
package dev.gleaner.guest;

import org.jspecify.annotations.NullMarked;
