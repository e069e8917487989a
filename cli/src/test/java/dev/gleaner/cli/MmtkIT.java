package dev.gleaner.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Programs on MMTk's plans. By default each plan runs one or two of {@link SameAsHotSpotIT}'s
 * programs; {@code -Dmmtk.plans=REGEX} runs all of them, plain and under stress, on the plans that
 * match.
 */
class MmtkIT extends CommandFixture {
  private static final List<String> GENERAL_PLANS =
      List.of(
          "Immix",
          "StickyImmix",
          "ConcurrentImmix",
          "GenImmix",
          "SemiSpace",
          "MarkSweep",
          "MarkCompact",
          "GenCopy",
          "Compressor");

  /** The programs that run by default, each on every third plan. */
  private static final List<String> SAMPLE =
      List.of("Exhaustion", "AbsurdRequests", "Contention", "Weakness", "Finalize");

  @BeforeAll
  void findLibrary() throws Exception {
    String list = gleaner("collectors").cleanOutput();
    assumeTrue(!list.contains("unavailable") || Boolean.getBoolean("mmtk.required"), list);
    GuestApiIT.compileInto(folder);
  }

  @TestFactory
  List<DynamicNode> programs() throws IOException {
    String plans = System.getProperty("mmtk.plans");
    return SameAsHotSpotIT.compare(
        folder,
        plans == null ? String.join("|", SAMPLE) : ".*",
        (program, stress) -> {
          List<String> runs = new ArrayList<>();
          for (String plan : GENERAL_PLANS) {
            String plain = "--gc=mmtk:" + plan;
            String stressed = plain + " " + stress + " --verify";
            if (plans == null) {
              if ((GENERAL_PLANS.indexOf(plan) - SAMPLE.indexOf(program)) % 3 == 0) {
                runs.add(program.equals("Weakness") ? stressed : plain);
              }
            } else if (plan.matches(plans)) {
              runs.addAll(List.of(plain, stressed));
            }
          }
          return runs;
        });
  }

  /** {@code Preserve} checks that other objects do move, which Immix alone has no reason to do. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "--gc=mmtk:Immix --gc-option defragment=always Preserve moves",
        "--gc=mmtk:StickyImmix Preserve moves",
        "--gc=mmtk:StickyImmix --stress=8k --reload-roots Preserve moves",
        "--gc=mmtk:StickyImmix --stress=8k CCalls",
        "--gc=mmtk:GenImmix --finalizers=mutator Deferral"
      })
  void aGuestPassesItsOwnChecks(String args) throws Exception {
    GuestApiIT.assertPasses(folder, args);
  }

  @Test
  void aPlanThatCannotPinRefusesToPreserve() throws Exception {
    assertThat(gleaner("run --gc=mmtk:SemiSpace Preserve moves").err())
        .contains("UnsupportedOperationException: collector 'mmtk:SemiSpace' cannot preserve");
  }

  @Test
  void noGcRunsUntilItsHeapIsFull() throws Exception {
    String command = "run --gc=mmtk:NoGC -Xmx%s Allocate return";
    assertThat(gleaner(command.formatted("128m")).cleanOutput()).isEqualTo("allocated\n");
    Launch.Result full = gleaner(command.formatted("16m"));
    assertThat(full.err()).contains("java.lang.OutOfMemoryError");
    assertThat(full.status()).isEqualTo(1);
  }

  @Test
  void pageProtectRunsAShortProgram() throws Exception {
    write(
        "Short.java",
        "void main() { String s = null; for (int i = 0; i < 20_000; i++) s = \"n\" + i; IO.println(s); }");
    Launch.Result result = gleaner("run --gc=mmtk:PageProtect -Xmx64m -verbose:gc Short.java");
    assertThat(result.out()).isEqualTo("n19999\n");
    assertThat(result.err()).contains("Pause Full");
  }

  @Test
  void reportsMeanWhatTheyDoOnImmixAndLeaveOutWhatMmtkCannotGive() throws Exception {
    JsonObject ours = stats("immix");
    JsonObject theirs = stats("mmtk:StickyImmix");
    assertThat(theirs.keySet()).isEqualTo(ours.keySet());
    assertThat(theirs.get("bytesMoved").isJsonNull()).isTrue();
    assertThat(theirs.get("bytesAllocated").getAsDouble() / ours.get("bytesAllocated").getAsLong())
        .isBetween(0.999, 1.001);
    assertThat(theirs.get("gcCpuMillis").getAsDouble()).isPositive();

    List<String> events = Files.readAllLines(folder.resolve("mmtk:StickyImmix.jsonl"));
    assertThat(events).hasSize(theirs.get("collections").getAsInt());
    assertThat(events.getFirst()).contains("\"cause\":\"allocation\",\"full\":false");
    assertThat(events.getLast()).contains("\"cause\":\"explicit\",\"full\":true");
  }

  private JsonObject stats(String collector) throws Exception {
    gleaner(
            "run --gc=%1$s -Xmx8m --stats=%1$s.json --events=%1$s.jsonl Allocate return"
                .formatted(collector))
        .cleanOutput();
    String json = Files.readString(folder.resolve(collector + ".json"));
    return JsonParser.parseString(json).getAsJsonObject();
  }
}
