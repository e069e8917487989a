package dev.gleaner.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.gleaner.cli.Launch.Result;
import java.io.ByteArrayInputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.DiscontinuedInstruction.JsrInstruction;
import java.lang.classfile.instruction.DiscontinuedInstruction.RetInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Programs and options as people really have them. */
class InputsIT extends CommandFixture {
  @ParameterizedTest
  @CsvSource({"64m, IMMIX, 64", "64M, Stock, 64", "64MB, Immix-Full, 64", "1.5g, immix, 1536"})
  void sizesAndNamesInAnySpelling(String size, String collector, int mebibytes) throws Exception {
    Result result =
        gleaner("run -Xmx%s --gc=%s --stats=%1$s.json Echo hi".formatted(size, collector));
    assertThat(result.cleanOutput()).isEqualTo("hi\n");
    JsonObject stats =
        JsonParser.parseString(Files.readString(folder.resolve(size + ".json"))).getAsJsonObject();
    assertThat(stats.get("maxHeapBytes").getAsLong()).isEqualTo((long) mebibytes << 20);
    assertThat(stats.get("collector").getAsString()).isEqualToIgnoringCase(collector);
  }

  @Test
  void aSourceFileFromWindowsInAFolderWithSpaces() throws Exception {
    String text =
        """
        package my.app;
        class Greeting {
          void main() {
            String größe = \"""
                héllo, 世界 🌾
                \""";
            IO.print(größe);
          }
        }
        """;
    Path file = write("My Programs/my/app/Greeting.java", text.replace("\n", "\r\n"));
    assertThat(launch("run").with(file.toString()).run().cleanOutput()).isEqualTo("héllo, 世界 🌾\n");
  }

  @Test
  void aMultiReleaseJarGivesItsNewestClassThatJava25Takes() throws Exception {
    Path root = folder.resolve("many releases");
    for (String place : List.of(".", "META-INF/versions/17", "META-INF/versions/26")) {
      Files.createDirectories(root.resolve(place));
      Files.write(
          root.resolve(place).resolve("Old.class"), printer(ClassFile.JAVA_6_VERSION, place));
    }
    Path jar = folder.resolve("many releases.jar");
    Manifest manifest =
        new Manifest(
            new ByteArrayInputStream(
                "Manifest-Version: 1.0\nMulti-Release: true\nMain-Class: Old\n".getBytes(UTF_8)));
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest);
        Stream<Path> files = Files.walk(root)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        out.putNextEntry(new JarEntry(root.relativize(file).toString()));
        Files.copy(file, out);
      }
    }
    assertThat(launch("run -jar").with(jar.toString()).run().cleanOutput())
        .isEqualTo("META-INF/versions/17\n");
  }

  @ParameterizedTest
  @ValueSource(ints = {45, 49, 50, 52, 69})
  void classFilesOfEveryAge(int version) throws Exception {
    Path classes = Files.createDirectories(folder.resolve("version" + version));
    Files.write(classes.resolve("Old.class"), printer(version, "ran"));
    assertThat(gleaner("run -cp " + classes + " Old").cleanOutput()).isEqualTo("ran\n");
  }

  @Test
  void aClassFileFromALaterJavaIsNamed() throws Exception {
    Files.write(
        Files.createDirectories(folder.resolve("later")).resolve("Old.class"), printer(70, ""));
    assertRefused(gleaner("run -cp later Old"), "Old has class file version 70");
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.5, 0.85, 0.995})
  void aTruncatedClassFileOrJarIsNamed(double share) throws Exception {
    Path cut = Files.createDirectories(folder.resolve("cut" + share));
    for (String name : List.of("Echo.class", "plugin.jar")) {
      byte[] whole = Files.readAllBytes(folder.resolve(name));
      Files.write(cut.resolve(name), Arrays.copyOf(whole, (int) (whole.length * share)));
    }
    assertRefused(gleaner("run -cp " + cut + " Echo"), "Echo", "truncated");
    assertRefused(gleaner("run -cp " + cut + "/plugin.jar:. Echo"), "cannot read", "plugin.jar");
    assertRefused(gleaner("run --plugin " + cut + "/plugin.jar Echo"), "cannot read", "plugin.jar");
  }

  @ParameterizedTest
  @ValueSource(strings = {"immix", "stock"})
  void anotherSystemGetsPlainNativeMemory(String collector) throws Exception {
    String example = Path.of("../examples/programs/BinaryTrees.java").toAbsolutePath().toString();
    Result result =
        launch("run -Xmx6m --verify -verbose:gc --gc=" + collector)
            .with(example, "13")
            .withHostFlags("-Dos.name=Other")
            .run();
    assertThat(result.out()).endsWith("long-lived tree of depth 13: 16383 nodes\n");
    assertThat(result.err()).contains("GC(2) Pause");
  }

  private static void assertRefused(Result result, String... words) {
    assertThat(result.err()).contains(words).doesNotContain("at dev.gleaner");
    assertThat(result.status()).isNotZero();
  }

  /** A class that prints a line; from a subroutine, if its version still has those. */
  private static byte[] printer(int version, String line) {
    ClassDesc stream = ClassDesc.of("java.io.PrintStream");
    boolean subroutine = version < ClassFile.JAVA_6_VERSION;
    return ClassFile.of()
        .build(
            ClassDesc.of("Old"),
            type ->
                type.withVersion(version, version == ClassFile.JAVA_1_VERSION ? 3 : 0)
                    .withMethodBody(
                        "main",
                        MethodTypeDesc.of(
                            ConstantDescs.CD_void, ConstantDescs.CD_String.arrayType()),
                        ClassFile.ACC_PUBLIC | ClassFile.ACC_STATIC,
                        code -> {
                          if (subroutine) {
                            Label body = code.newLabel();
                            code.with(JsrInstruction.of(body))
                                .return_()
                                .labelBinding(body)
                                .storeLocal(TypeKind.REFERENCE, 0);
                          }
                          code.getstatic(ClassDesc.of("java.lang.System"), "out", stream)
                              .ldc(line)
                              .invokevirtual(
                                  stream,
                                  "println",
                                  MethodTypeDesc.of(
                                      ConstantDescs.CD_void, ConstantDescs.CD_String));
                          if (subroutine) {
                            code.with(RetInstruction.of(0));
                          } else {
                            code.return_();
                          }
                        }));
  }
}
