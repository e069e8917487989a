/**
 * Where compiled code lives in the host JVM, and the cold paths by which it leaves its own flow.
 */
@NullMarked
package dev.gleaner.compiler.host;

import org.jspecify.annotations.NullMarked;
