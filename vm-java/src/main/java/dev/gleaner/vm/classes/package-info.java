/**
 * Finding, laying out and resolving guest classes. Nothing here touches the guest's heap, so
 * translation may use all of it.
 */
@NullMarked
package dev.gleaner.vm.classes;

import org.jspecify.annotations.NullMarked;
