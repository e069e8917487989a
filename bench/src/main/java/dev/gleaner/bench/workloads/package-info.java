/**
 * The benchmark suite: plain Java programs that know nothing of Gleaner. Each takes {@code [SEED
 * [SIZE [ITERATIONS]]]}, and prints the same on every JVM for the same arguments.
 */
@NullMarked
package dev.gleaner.bench.workloads;

import org.jspecify.annotations.NullMarked;
