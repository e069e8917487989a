package dev.gleaner.vm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gleaner.binding.Collectors;
import dev.gleaner.binding.FinalizerMode;
import dev.gleaner.binding.Heap;
import dev.gleaner.binding.HeapOptions;
import dev.gleaner.binding.HeapStatistics;
import dev.gleaner.compiler.ir.Graph;
import dev.gleaner.vm.runtime.Vm;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** Compiled test programs, which run or are translated in the test's own JVM. */
final class Guest {
  /** What a run left. */
  record Result(String out, HeapStatistics statistics) {}

  final HeapOptions heapOptions = new HeapOptions().maxBytes(16 << 20).verify(true);
  String collector = Boolean.getBoolean("stock") ? "stock" : "immix";
  Set<String> skippedPasses = Set.of();
  FinalizerMode finalizers = FinalizerMode.THREAD;
  ByteArrayOutputStream out = new ByteArrayOutputStream();
  Consumer<Heap> beforeRun = _ -> {};

  private final Path classes;

  Guest(Path classes) {
    this.classes = classes;
  }

  static Path program(String name) {
    return Path.of("src/test/programs", name + ".java");
  }

  static void compile(Path classes, Path... sources) {
    List<String> args = new ArrayList<>(List.of("-d", classes.toString(), "-proc:none"));
    Stream.of(sources).forEach(source -> args.add(source.toString()));
    StringWriter output = new StringWriter();
    PrintWriter writer = new PrintWriter(output);
    int status =
        ToolProvider.findFirst("javac")
            .orElseThrow()
            .run(writer, writer, args.toArray(String[]::new));
    assertThat(status).as("javac said: %s", output).isZero();
  }

  /** Runs a program that must succeed. */
  Result run(String mainClass, String... args) {
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    VmOptions options =
        new VmOptions(
            List.of(classes),
            Map.of(),
            VmOptions.DEFAULT_STACK_BYTES,
            true,
            skippedPasses,
            finalizers,
            out,
            err,
            InputStream.nullInputStream());
    Heap heap = openHeap();
    beforeRun.accept(heap);
    int status = JavaVm.run(heap, options, mainClass, List.of(args));
    assertThat(err.toString(UTF_8)).isEmpty();
    assertThat(status).isZero();
    return new Result(out.toString(UTF_8), heap.statistics());
  }

  /** Returns a method's graph after the last pass. */
  Graph graphOf(String className, String method) {
    try (Heap heap = openHeap();
        Vm vm = new Vm(heap, VmOptions.quiet(List.of(classes), skippedPasses))) {
      return vm.translator.graphOf(vm.classes.load(className).method(method), null);
    }
  }

  private Heap openHeap() {
    return Heap.open(Collectors.load(Guest.class.getClassLoader()).select(collector), heapOptions);
  }
}
