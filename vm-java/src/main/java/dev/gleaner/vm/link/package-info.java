/**
 * Turns the names in guest code into nodes and host classes. It all runs under the code loader's
 * lock, with no mutator, so none of it touches the guest's heap or waits for a collection.
 */
@NullMarked
package dev.gleaner.vm.link;

import org.jspecify.annotations.NullMarked;
