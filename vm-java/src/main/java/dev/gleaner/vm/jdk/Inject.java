package dev.gleaner.vm.jdk;

import java.lang.annotation.ElementType;

/** Adds a member to the target. A native method is bound like the target's own. */
@java.lang.annotation.Target({ElementType.METHOD, ElementType.FIELD})
@interface Inject {}
