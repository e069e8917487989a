/** What runs as a program on Gleaner for the JMH benchmarks of compiled code. */
@NullMarked
package dev.gleaner.bench.guest;

import org.jspecify.annotations.NullMarked;
