package dev.gleaner.vm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gleaner.binding.FinalizerMode;
import dev.gleaner.compiler.ir.Block;
import dev.gleaner.compiler.ir.Graph;
import dev.gleaner.compiler.ir.Op;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The cases of {@code Eager}, each of which makes 2,000 objects whose fields add up to 1000. */
class EagerFinalizersTest {
  @TempDir static Path classes;

  private final Guest guest = new Guest(classes);

  @BeforeAll
  static void compile() {
    Guest.compile(classes, Guest.program("Eager"));
  }

  private Guest.Result runWithNoCollection(String name) {
    Guest.Result result = guest.run("Eager", name, "uncollected");
    assertThat(result.statistics().collections()).isZero();
    return result;
  }

  @ParameterizedTest
  @ValueSource(strings = {"registeredFirst", "registeredLast", "written"})
  void theNormalPathsHoldTheBodyOnceAndNoRegistration(String method) {
    Graph graph = guest.graphOf("Eager", method);
    assertThat(graph.nodesWith(Op.REGISTER_FINALIZER)).isEmpty();
    assertThat(callsOnNormalPaths(graph)).containsOnlyOnce("countInlinedFinalizer");
  }

  private static List<String> callsOnNormalPaths(Graph graph) {
    Set<Block> normal = new HashSet<>(Set.of(graph.entry));
    List<String> calls = new ArrayList<>();
    for (Block block : graph.blocks) {
      if (normal.contains(block)) {
        normal.addAll(block.successors);
        block.nodes.stream().filter(n -> n.call != null).forEach(n -> calls.add(n.call.name()));
      }
    }
    return calls;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "registeredFirst",
        "registeredLast",
        "written",
        "twoReturns",
        "genericConstructor",
        "usedAgainAfterTheJoin",
        "preserved",
        "fenced",
        "failing"
      })
  void eachRunsAfterItsOwnTurnsUses(String name) {
    Guest.Result result = runWithNoCollection(name);
    assertThat(result.out()).isEqualTo("2000 runs, sum 1000, 0 early");
    assertThat(result.statistics().finalizersInlined()).isEqualTo(2000);
    assertThat(result.statistics().finalizersRun()).isZero();
  }

  @Test
  void registeredOnOneArmItRunsOnThatArmOnly() {
    assertThat(runWithNoCollection("oneArm").out()).startsWith("1000 runs, sum 500500,");
  }

  @Test
  void anActionThatCapturesValuesIsNotAllocatedEither() {
    assertThat(runWithNoCollection("capturing").out()).startsWith("2000 runs, sum 1000,");
    assertThat(guest.graphOf("Eager", "capturing").decisions.values())
        .anyMatch(decision -> decision.toString().matches(".*Lambda.*replaced by scalars"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"uncollected", "deferred"})
  void theNewestRunsFirstAndTheNextSeesItsWrite(String how) {
    assertThat(guest.run("Eager", "twoFinalizers", how).out()).contains("2000 runs, sum 1000");
  }

  @ParameterizedTest
  @ValueSource(strings = {"throwing", "everyKindOfExit"})
  void anExceptionalExitStillRunsItOnce(String name) {
    guest.finalizers = FinalizerMode.MUTATOR;
    Guest.Result result = guest.run("Eager", name, "collected");
    assertThat(result.out()).startsWith("caught ").endsWith("then 2000 runs, sum 1000");
    assertThat(result.statistics().finalizersInlined()).isBetween(1999L, 2000L);
  }

  @ParameterizedTest
  @EnumSource(FinalizerMode.class)
  void insideADeferralRegionItWaits(FinalizerMode mode) {
    guest.finalizers = mode;
    Guest.Result result = guest.run("Eager", "written", "deferred");
    assertThat(result.out()).isEqualTo("0 runs, sum 0, then 2000 runs, sum 1000");
    assertThat(result.statistics().finalizersInlined()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "escaping, its object escapes",
    "locking, its action may take a lock",
    "storing, its action lets the object escape"
  })
  void otherwiseTheCollectorFinalizesIt(String name, String why) {
    Guest.Result result = guest.run("Eager", name, "collected");
    assertThat(result.out()).isEqualTo("0 runs, sum 0, then 2000 runs, sum 1000");
    assertThat(result.statistics().finalizersRun()).isEqualTo(2000);
    assertThat(guest.graphOf("Eager", name).decisions.values())
        .anyMatch(decision -> decision.toString().contains("registered, since " + why));
  }

  @Test
  void withoutThePassTheCollectorFinalizesIt() {
    guest.skippedPasses = Set.of("finalizers");
    assertThat(guest.run("Eager", "written", "collected").out())
        .isEqualTo("0 runs, sum 0, then 2000 runs, sum 1000");
  }
}
