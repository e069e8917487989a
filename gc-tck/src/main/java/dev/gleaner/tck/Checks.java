package dev.gleaner.tck;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gleaner.api.Capability;
import dev.gleaner.api.CollectorProvider;
import dev.gleaner.binding.HeapOptions;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * A group of checks on one collector. Each {@code @Test} runs in another JVM, on a new instance of
 * the class, so that a crash or a hang is a failure like any other. The class's constructor and its
 * tests must take no arguments, and {@code @BeforeEach} and the like do not run in that JVM.
 */
@ExtendWith(OwnProcess.class)
public interface Checks {
  /** Returns the collector under test. */
  CollectorProvider provider();

  /** Returns the options that checks start from. Four threads make races likely on any machine. */
  default HeapOptions options(int maxMegabytes) {
    return new HeapOptions().maxBytes((long) maxMegabytes << 20).threads(4);
  }

  default TestHeap open(HeapOptions options) {
    return new TestHeap(provider(), options);
  }

  default boolean has(Capability capability) {
    return provider().capabilities().contains(capability);
  }

  /** Skips the check unless the collector declares a capability. */
  default void assume(Capability capability) {
    assumeTrue(has(capability), "the collector does not declare " + capability);
  }
}
