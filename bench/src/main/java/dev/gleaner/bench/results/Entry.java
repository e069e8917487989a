package dev.gleaner.bench.results;

/** One line of a results file. */
public sealed interface Entry permits Plan, Baseline, Run {}
