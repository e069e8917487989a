/**
 * The JDK's native methods, on the host. {@link dev.gleaner.vm.link.Natives} says how they are
 * bound and what each may do. Whatever can be plain guest code is a patch instead, where the
 * compiler takes care of roots.
 */
@NullMarked
package dev.gleaner.vm.natives;

import org.jspecify.annotations.NullMarked;
