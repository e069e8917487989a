/** Turns results into statistics, sentences, tables and charts. */
@NullMarked
package dev.gleaner.bench.report;

import org.jspecify.annotations.NullMarked;
