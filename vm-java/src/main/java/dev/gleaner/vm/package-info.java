/** Runs Java programs on a Gleaner heap. Start at {@link dev.gleaner.vm.JavaVm}. */
@NullMarked
package dev.gleaner.vm;

import org.jspecify.annotations.NullMarked;
