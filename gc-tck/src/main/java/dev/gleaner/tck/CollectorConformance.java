package dev.gleaner.tck;

/**
 * What every collector must pass. Extend it and implement {@link #provider}. Checks that need a
 * capability which the provider does not declare are skipped.
 *
 * <p>These system properties, or JUnit configuration parameters, apply:
 *
 * <ul>
 *   <li>{@code gleaner.tck.seed} fixes each thread's choices in the random runs. It does not fix
 *       their interleaving, so only runs on one thread replay exactly.
 *   <li>{@code gleaner.tck.timeout} is the number of seconds after which a check counts as hung.
 *   <li>{@code gleaner.tck.fork=false} runs checks in JUnit's own JVM, for a debugger.
 * </ul>
 */
public abstract class CollectorConformance
    implements ContractChecks,
        RandomChecks,
        PinningChecks,
        ExhaustionChecks,
        GraphChecks,
        WeakChecks {}
