/**
 * Translates guest bytecode to host bytecode in which references are ints, with the roots, polls
 * and barriers that a collector needs. Start at {@link dev.gleaner.compiler.Translator}.
 */
@NullMarked
package dev.gleaner.compiler;

import org.jspecify.annotations.NullMarked;
