package dev.gleaner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gleaner.api.CollectorProvider;
import dev.gleaner.cli.Launch.Result;
import java.io.IOException;
import java.util.List;
import java.util.jar.JarFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Refusing a bad plugin, and {@code gleaner tck}. */
class PluginsIT extends CommandFixture {
  private static final String PLUGINS = "--plugin faulty --plugin plugin.jar";

  @BeforeAll
  void buildFaultyPlugins() throws IOException {
    Programs.compile(
        folder.resolve("faulty"),
        Programs.homeOf(CollectorProvider.class) + ":" + folder.resolve("plugin"),
        List.of(Programs.ROOT.resolve("command/plugin/Faulty.java")));
    write("faulty/Garbled.class", "no class file");
    write(
        "faulty/META-INF/services/" + CollectorProvider.class.getName(),
        "Missing\nGarbled\nFaulty$Unborn\nFaulty$Old\nFaulty$Twin\nFaulty$Moody\nFaulty$Boastful\n");
  }

  @Test
  void theListSaysWhyEachIsRefused() throws Exception {
    assertThat(gleaner("collectors " + PLUGINS).cleanOutput())
        .contains(
            "Provider Missing not found",
            "class file Garbled",
            "IllegalStateException: no licence",
            "old: A plugin that was refused\n  unavailable: it was compiled against version "
                + (CollectorProvider.SPI_VERSION - 1),
            "its name, 'Stock', is taken by dev.gleaner.stock.StockProvider",
            "moody: A plugin that was refused",
            "borrowed: Stock, from a plugin");
  }

  @Test
  void aRefusedPluginIsNamedAndLeavesTheOthersUsable() throws Exception {
    Result others = gleaner("run " + PLUGINS + " --gc=old,moody,borrowed Allocate return");
    assertThat(others.out()).isEqualTo("allocated\n");
    assertThat(others.err()).contains("gleaner: refused 'Faulty$Twin.class': its name", "hello");
    Result asked = gleaner("run " + PLUGINS + " --gc=old Echo");
    assertThat(asked.status()).isEqualTo(2);
    assertThat(asked.err()).contains("collector 'old' is unavailable: it was compiled against");
  }

  @Test
  void theKitRunsTheChosenChecksOnAPlugin() throws Exception {
    assertThat(
            gleaner("tck --gc=borrowed --plugin plugin.jar --gc-option greeting=hi --test=asoft")
                .cleanOutput())
        .contains("PASSED  aSoftReference", "hi 0 8388608 4 false")
        .endsWith("borrowed: 1 passed, 0 skipped, 0 failed\n");
  }

  @Test
  void aFailureComesWithTheCommandThatReplaysIt() throws Exception {
    Result first = gleaner("tck --gc=boastful " + PLUGINS + " --seed=7 --test=objectsMove");
    assertThat(first.status()).isEqualTo(1);
    assertThat(first.out()).contains("this free object moved: 0x", "path: a movable root -> 0x");
    String replay = first.out().replaceFirst("(?s).*Replay with: gleaner ([^\n]*).*", "$1");
    assertThat(replay).contains("--seed=7 --test=objectsMoveAsDeclared");
    assertThat(gleaner(replay).out()).endsWith("boastful: 0 passed, 0 skipped, 1 failed\n");
  }

  @Test
  void theKitIsNotOnTheClassPathOfOtherCommands() throws IOException {
    try (JarFile jar = new JarFile(Launch.JAR.toFile())) {
      assertThat(jar.getManifest().getMainAttributes().getValue("Class-Path"))
          .contains("gc-api")
          .doesNotContain("gc-tck", "junit");
    }
  }
}
