/**
 * The interface between a collector and the runtime that uses it.
 *
 * <p>A plugin implements {@link dev.gleaner.api.CollectorProvider}, {@link
 * dev.gleaner.api.Collector} and {@link dev.gleaner.api.MutatorContext}, and calls back through
 * {@link dev.gleaner.api.Binding}. Both sides share {@link dev.gleaner.api.ObjectLayout} and a
 * {@link dev.gleaner.api.TypeTable}.
 *
 * <p>A <em>mutator</em> is a thread of the runtime. It is either <em>running</em>, and may hold
 * references that no root reports, or in a <em>safe region</em>, where it touches neither the heap
 * nor its roots and counts as stopped. A <em>safepoint</em> is a call during which a collection may
 * happen.
 */
@NullMarked
package dev.gleaner.api;

import org.jspecify.annotations.NullMarked;
