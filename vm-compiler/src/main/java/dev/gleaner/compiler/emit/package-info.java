/** SSA to host bytecode. */
@NullMarked
package dev.gleaner.compiler.emit;

import org.jspecify.annotations.NullMarked;
