/** A small Lisp whose every object lives in a Gleaner heap. */
@NullMarked
package example.lisp;

import org.jspecify.annotations.NullMarked;
