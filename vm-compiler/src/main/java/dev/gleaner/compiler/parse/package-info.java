/** Guest bytecode to SSA. The bytecode is trusted to be what a verifier would accept. */
@NullMarked
package dev.gleaner.compiler.parse;

import org.jspecify.annotations.NullMarked;
