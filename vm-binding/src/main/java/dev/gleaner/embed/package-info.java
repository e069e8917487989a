/**
 * The memory-safe way to embed a heap. A stale value, a wrong type, index, heap or thread, or a
 * closed heap is an exception here, and never a crash. Start at {@link
 * dev.gleaner.embed.ManagedHeap}.
 *
 * <p>Compilers and interpreters that can keep the rules themselves may use the raw API beneath it,
 * {@link dev.gleaner.binding.Mutator}, in which a reference is a plain int and nothing is checked.
 */
@NullMarked
package dev.gleaner.embed;

import org.jspecify.annotations.NullMarked;
