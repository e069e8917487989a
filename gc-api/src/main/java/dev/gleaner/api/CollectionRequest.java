package dev.gleaner.api;

/**
 * A collection that the runtime asks for.
 *
 * @param full whether the whole heap must be traced; otherwise the collector chooses
 * @param moveAll whether to move every traced object that may move, as far as there is room
 */
public record CollectionRequest(Cause cause, boolean full, boolean moveAll) {}
