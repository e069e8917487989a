/**
 * The plans of mmtk-core as Gleaner collectors. The Rust library in {@code native/} implements
 * MMTk's traits; this package holds the policy: what each plan can do, where the heap lies, how it
 * is sized, and when it counts as exhausted.
 */
@NullMarked
package dev.gleaner.mmtk;

import org.jspecify.annotations.NullMarked;
