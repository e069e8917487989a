/** A heap's figures as Micrometer meters. Only those who use this package need Micrometer. */
@NullMarked
package dev.gleaner.metrics;

import org.jspecify.annotations.NullMarked;
