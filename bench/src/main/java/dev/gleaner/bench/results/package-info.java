/** The records of {@code results.jsonl}. Their components are the stored format. */
@NullMarked
package dev.gleaner.bench.results;

import org.jspecify.annotations.NullMarked;
