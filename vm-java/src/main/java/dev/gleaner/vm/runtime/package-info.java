/**
 * What runs beside guest code: threads, monitors, exceptions, class initialization and constants.
 *
 * <p>A method that takes a {@link dev.gleaner.vm.runtime.JavaThread} is a safepoint, unless it says
 * otherwise, and needs the thread's top to be published. It roots the references that it holds
 * across its own safepoints, and leaves the top as it found it when it returns. Its caller's copies
 * of any reference are stale afterwards.
 */
@NullMarked
package dev.gleaner.vm.runtime;

import org.jspecify.annotations.NullMarked;
