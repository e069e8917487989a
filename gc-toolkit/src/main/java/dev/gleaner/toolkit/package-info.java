/**
 * Parts from which to compose a stop-the-world collector.
 *
 * <p>A collector extends {@link dev.gleaner.toolkit.TracingCollector}, which drives pauses, sizes
 * the heap and looks after large objects, and gives it a {@link dev.gleaner.toolkit.BlockSpace} for
 * small objects, a {@link dev.gleaner.toolkit.TracingMutator} that allocates in it and, if it moves
 * objects, an {@link dev.gleaner.toolkit.EvacuationPolicy}.
 *
 * <p>One that would rather do its own tracing, over contiguous memory, extends {@link
 * dev.gleaner.toolkit.BumpCollector} instead.
 *
 * <p>This code starts cold in the JVM's interpreter, so it does without lambdas and streams, whose
 * first use costs milliseconds.
 */
@NullMarked
package dev.gleaner.toolkit;

import org.jspecify.annotations.NullMarked;
