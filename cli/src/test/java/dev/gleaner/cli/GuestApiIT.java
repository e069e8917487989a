package dev.gleaner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gleaner.cli.Launch.Result;
import dev.gleaner.guest.Gc;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The programs in {@code guest}, which check themselves, and the example that calls C. */
class GuestApiIT {
  @TempDir static Path folder;

  @BeforeAll
  static void compile() throws IOException {
    compileInto(folder);
  }

  static void compileInto(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(Programs.ROOT.resolve("guest"))) {
      Programs.compile(
          folder, Programs.homeOf(Gc.class), files.filter(Files::isRegularFile).toList());
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--gc=immix Preserve moves",
        "--gc=immix --stress=8k Preserve moves",
        "--gc=immix --stress=8k --reload-roots Preserve moves",
        "--gc=immix --no-pass=inlining,escape Preserve moves",
        "--gc=immix-full Preserve moves",
        "--gc=stock Preserve stays",
        "--gc=immix --stress=8k CCalls",
        "--gc=immix --stress=8k --reload-roots CCalls",
        "--gc=stock CCalls",
        "--gc=immix --finalizers=thread Deferral",
        "--gc=immix --finalizers=mutator Deferral",
        "--gc=immix --finalizers=thread --stress=16k --reload-roots Deferral",
        "--gc=immix-full --finalizers=mutator --stress=16k Deferral",
        "--gc=stock --finalizers=thread Deferral",
        "--gc=stock --finalizers=mutator Deferral"
      })
  void passesItsOwnChecks(String args) throws Exception {
    assertPasses(folder, args);
  }

  static void assertPasses(Path folder, String args) throws Exception {
    Launch launch =
        Launch.gleaner(folder, "run", "-Xmx16m", "--verify").with(args.split(" ")).briefly();
    assertThat(launch.run().cleanOutput()).isEqualTo("ok\n");
  }

  @Test
  void theExampleCallsCAndTheLogShowsWhatWasPinned() throws Exception {
    String example = Path.of("../examples/programs/CallingC.java").toAbsolutePath().toString();
    Result result = Launch.gleaner(folder, "run", "--verify", "-verbose:gc", example).run();
    assertThat(result.out()).isEqualTo("sum of the last bytes: 4950\n");
    assertThat(result.err()).containsPattern("Pause Full .* pinned [0-9.]+K");
  }
}
