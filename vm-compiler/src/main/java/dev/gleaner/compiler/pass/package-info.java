/** The passes, one file each. Each takes a clean graph and leaves one. */
@NullMarked
package dev.gleaner.compiler.pass;

import org.jspecify.annotations.NullMarked;
