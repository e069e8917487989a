/** The SSA form, and the analyses that passes share. */
@NullMarked
package dev.gleaner.compiler.ir;

import org.jspecify.annotations.NullMarked;
