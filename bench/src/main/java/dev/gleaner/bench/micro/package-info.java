/** JMH benchmarks of single operations, with the collector as a parameter. */
@NullMarked
package dev.gleaner.bench.micro;

import org.jspecify.annotations.NullMarked;
