package dev.gleaner.compiler.ir;

import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The shadow-stack frame at one safepoint.
 *
 * @param slots what each slot must hold, with null for a slot that must be clear
 * @param stale the slots that may hold something else, and so have to be stored
 */
public record RootMap(List<@Nullable Node> slots, BitSet stale) {}
