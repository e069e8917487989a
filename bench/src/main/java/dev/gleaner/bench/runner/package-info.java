/** Runs a comparison: a fresh process for each run, measured from outside. */
@NullMarked
package dev.gleaner.bench.runner;

import org.jspecify.annotations.NullMarked;
