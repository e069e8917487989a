package dev.gleaner.tck;

import org.junit.jupiter.api.Timeout;

/**
 * What every collector must pass. Extend it and implement {@link #provider}. Checks that need a
 * capability which the provider does not declare are skipped. If it allows one instance a process,
 * each check runs in a JVM of its own.
 *
 * <p>A random run's failure names its seed, which {@code -Dgleaner.tck.seed=N} sets. The seed fixes
 * each thread's choices but not their interleaving, so only runs on one thread replay exactly.
 */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
public abstract class CollectorConformance
    implements RandomChecks, PinningChecks, ExhaustionChecks, GraphChecks, WeakChecks {}
