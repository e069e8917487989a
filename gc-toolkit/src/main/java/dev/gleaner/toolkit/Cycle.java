package dev.gleaner.toolkit;

import dev.gleaner.api.Cause;

/**
 * One trace and its sweep. A pause runs several when the first frees too little.
 *
 * @param full whether old objects are traced too
 * @param emergency whether exhaustion is near: soft references give way, and a collector should
 *     compact what it can. The cycle before was a full one in the same pause.
 * @param moveAll whether to move everything that may move, as far as there is room
 */
public record Cycle(Cause cause, boolean full, boolean emergency, boolean moveAll) {}
