package dev.gleaner.toolkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gleaner.api.Collector;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What plugins compile against changes only together with each module's {@code signatures.txt}. */
class SignatureTest {
  @ParameterizedTest
  @ValueSource(classes = {Collector.class, TracingCollector.class})
  void thePublicAndProtectedMembersAreAsListed(Class<?> member) throws Exception {
    String module = member == Collector.class ? "gc-api" : "gc-toolkit";
    Path listing = Path.of("..", module, "signatures.txt");
    List<String> actual = signatures(member);
    if (Boolean.getBoolean("signatures.write")) {
      Files.write(listing, actual);
    }
    List<String> listed = Files.readAllLines(listing);
    List<String> changes = new ArrayList<>();
    listed.stream().filter(line -> !actual.contains(line)).forEach(l -> changes.add("- " + l));
    actual.stream().filter(line -> !listed.contains(line)).forEach(l -> changes.add("+ " + l));
    assertThat(changes)
        .withFailMessage(
            """
            The signature of %s changed:
            %s
            If that is meant, run ./build test -pl gc-toolkit -am -Psignatures
            If it breaks a released plugin, also raise CollectorProvider.SPI_VERSION.""",
            module, String.join("\n", changes))
        .isEmpty();
  }

  /** Returns a line for each type and member in the module of a class, in a fixed order. */
  private static List<String> signatures(Class<?> member) throws IOException, URISyntaxException {
    Path home = Path.of(member.getProtectionDomain().getCodeSource().getLocation().toURI());
    try (FileSystem jar = Files.isDirectory(home) ? null : FileSystems.newFileSystem(home);
        Stream<Path> files = Files.walk(jar == null ? home : jar.getPath("/"))) {
      return files
          .filter(file -> file.toString().endsWith(".class"))
          .sorted()
          .flatMap(SignatureTest::signaturesIn)
          .toList();
    }
  }

  private static Stream<String> signaturesIn(Path classFile) {
    StringWriter text = new StringWriter();
    PrintWriter out = new PrintWriter(text);
    ToolProvider javap = ToolProvider.findFirst("javap").orElseThrow();
    int status = javap.run(out, out, "-protected", "-constants", classFile.toUri().toString());
    assertThat(status).as(text.toString()).isZero();
    List<String> lines =
        text.toString()
            .lines()
            .filter(line -> line.matches(" *(public|protected) .*|.*\\{"))
            .map(line -> line.strip().replaceAll("synchronized | \\{$|;$", ""))
            .toList();
    if (!lines.getFirst().startsWith("public ")) {
      return Stream.empty();
    }
    String type = classFile.getFileName().toString().replace(".class", ": ");
    return Stream.concat(lines.stream().limit(1), lines.stream().skip(1).sorted())
        .map(line -> type + line);
  }
}
