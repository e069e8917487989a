package dev.gleaner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.gleaner.cli.Launch.Result;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Listing collectors, choosing one, and loading one from a plugin. */
class CollectorsIT extends CommandFixture {
  @Test
  void theListGivesCapabilitiesOptionsAndReasons() throws Exception {
    assertThat(gleaner("collectors --plugin plugin.jar").cleanOutput())
        .containsSubsequence(
            "absent: ",
            "unavailable: it needs a \"library\"",
            "borrowed: Stock, from a plugin",
            "--gc-option greeting=hello",
            "immix: ",
            "capabilities: moves, generational, pins, pins-transitively",
            "immix-full: ",
            "stock: ");
  }

  @Test
  void theListComesAsJson() throws Exception {
    Map<String, JsonObject> byName = new LinkedHashMap<>();
    JsonParser.parseString(gleaner("collectors --json --plugin plugin").cleanOutput())
        .getAsJsonArray()
        .forEach(c -> byName.put(c.getAsJsonObject().get("name").getAsString(), (JsonObject) c));
    assertThat(byName).containsKeys("absent", "borrowed", "immix", "mmtk:Immix", "stock");
    assertThat(byName.get("stock").get("available").getAsBoolean()).isTrue();
    assertThat(byName.get("absent"))
        .isEqualTo(
            JsonParser.parseString(
                """
                {"name": "absent", "description": "Stock, from a plugin", "available": false,
                 "whyUnavailable": "it needs a \\"library\\"",
                 "capabilities": ["generational", "pins", "pins-transitively"],
                 "options": [{"name": "greeting", "default": "hello", "description": "What to say"}]}
                """));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -ea                                | ''         | immix
          -ea                                | immix-full | immix-full
          -Dgleaner.gc=stock                 | immix-full | stock
          --gc IMMIX -Dgleaner.gc=stock      | immix-full | immix
          --plugin plugin --gc=absent,stock  | ''         | stock
          """)
  void theOptionBeatsThePropertyWhichBeatsTheVariable(
      String options, String variable, String chosen) throws Exception {
    Result result =
        launch("run -verbose:gc " + options + " Echo").withVariable("GLEANER_GC", variable).run();
    assertThat(result.err()).contains("Using " + chosen + ",");
    assertThat(result.status()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"plugin", "plugin.jar"})
  void aPluginRunsTheProgramWithTheSettingsGiven(String plugin) throws Exception {
    Result result =
        launch("run --gc=borrowed --gc-option greeting=hi -Xms4M -Xmx0.5g --gc-threads=3 --verify")
            .with("--plugin", plugin, "Allocate", "return")
            .run();
    assertThat(result).isEqualTo(new Result(0, "allocated\n", "hi 4194304 536870912 3 true\n"));
  }
}
