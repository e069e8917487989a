package example.lisp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.gleaner.api.CollectorProvider;
import dev.gleaner.binding.Collectors;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the tour in a JVM for each collector, since some allow only one heap a process. */
class LispTest {
  private static final String EXPORT = "--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED";
  private static final String NATIVE = "--enable-native-access=ALL-UNNAMED";

  static Stream<String> collectors() {
    return Collectors.load(LispTest.class.getClassLoader()).all().stream()
        .filter(provider -> provider.whyUnavailable().isEmpty())
        .map(CollectorProvider::name)
        // The tour expects garbage to be collected, and a page an object would not fit its heap.
        .filter(name -> !name.equals("mmtk:NoGC") && !name.equals("mmtk:PageProtect"));
  }

  private static String runTour(String... flags) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/java"));
    command.addAll(List.of(flags));
    command.addAll(
        List.of("-cp", System.getProperty("java.class.path"), Lisp.class.getName(), "tour.lisp"));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    process.waitFor();
    return output;
  }

  @ParameterizedTest
  @MethodSource("collectors")
  void theTourRunsUnderStress(String collector) throws Exception {
    assertEquals(
        """
        (3 . 1)
        500500
        (same 1)
        (dead symbols are gone 1)
        (kept 42)
        (buffers stay few 1)
        (buffers left 1)
        """,
        runTour(EXPORT, NATIVE, "-Dgleaner.gc=" + collector, "-Dstress=16k"));
  }

  @Test
  void aMissingFlagIsSpelledOut() throws Exception {
    assertTrue(runTour(NATIVE).strip().endsWith("started with " + EXPORT));
    assertTrue(runTour(EXPORT).strip().endsWith("started with " + NATIVE));
  }
}
