package dev.gleaner.vm.jdk;

import java.lang.annotation.ElementType;

/** Replaces the code of the target's method that has this name and descriptor. */
@java.lang.annotation.Target(ElementType.METHOD)
@interface Substitute {}
