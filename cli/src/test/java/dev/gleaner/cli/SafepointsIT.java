package dev.gleaner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gleaner.cli.Launch.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Threads that never allocate, and the pauses that must get past them. */
class SafepointsIT extends CommandFixture {
  @ParameterizedTest
  @ValueSource(strings = {"immix", "stock"})
  void codeThatC2CompiledAndBlockedInputLetPausesThrough(String collector) throws Exception {
    Result result =
        launch("run --gc=" + collector + " Spinners")
            .withHostFlags(
                "-XX:TieredStopAtLevel=4",
                "-XX:-TieredCompilation",
                "-Xbatch",
                "-XX:CompileCommand=compileonly,guest.Spinners*::*",
                "-XX:CompileCommand=compileonly,dev.gleaner.compiler.runtime.*::*",
                "-XX:CompileCommand=compileonly,dev.gleaner.binding.Mutator::*",
                "-XX:CompileCommand=compileonly,dev.gleaner.api.Memory::*",
                "-XX:CompileCommand=compileonly,jdk.internal.misc.Unsafe::*",
                "-XX:+PrintCompilation")
            .withOpenInput()
            .run();
    assertThat(result.out()).isEqualTo("collected, and still reading: true\n");
    assertThat(result.err()).contains("Spinners$fib$", "Spinners$spin$", "Spinners$loopForEver$");
  }

  @Test
  void theLogNamesAThreadThatDelaysAPause() throws Exception {
    assertThat(gleaner("run --no-pass=safepoints -verbose:gc Laggard").err())
        .containsPattern("Thread \"slow\\?coach\" has delayed a pause for \\d+ms")
        .contains("at Laggard.count(Laggard.java:6)", "(Laggard.java:11)");
  }
}
