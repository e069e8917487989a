/**
 * The conformance kit. A collector's tests extend {@link dev.gleaner.tck.CollectorConformance} and
 * name its provider; {@link dev.gleaner.tck.TestHeap} serves for writing more.
 */
@NullMarked
package dev.gleaner.tck;

import org.jspecify.annotations.NullMarked;
