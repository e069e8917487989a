package dev.gleaner.cli;

import dev.gleaner.api.CollectorProvider;
import dev.gleaner.api.ConfigurationException;
import dev.gleaner.api.Sizes;
import dev.gleaner.binding.FinalizerMode;
import dev.gleaner.binding.Heap;
import dev.gleaner.binding.HeapOptions;
import dev.gleaner.vm.JavaVm;
import dev.gleaner.vm.VmOptions;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code gleaner run}. */
@Command(
    name = "run",
    customSynopsis = "gleaner run [options] (Main | File.java | -jar app.jar) [args]",
    description = "Run a Java program with its objects in Gleaner's heap.")
final class RunCommand extends ProgramCommand {
  /** The options whose value java takes with nothing in between, as in {@code -Xmx64m}. */
  private static final List<String> ATTACHED = List.of("-Xmx", "-Xms", "-Xss", "-D");

  @Option(
      names = "-Xmx",
      paramLabel = "SIZE",
      description = "The heap's hard limit, as in -Xmx64m.")
  private @Nullable String maxHeap;

  @Option(names = "-Xms", paramLabel = "SIZE", description = "The heap need not shrink below this.")
  private String minHeap = "0";

  @Option(names = "-Xss", paramLabel = "SIZE", description = "The size of the program's stack.")
  private @Nullable String stack;

  @Option(
      names = "-D",
      paramLabel = "KEY=VALUE",
      mapFallbackValue = "",
      description = "A system property, as in -Dkey=value.")
  private Map<String, String> properties = new LinkedHashMap<>();

  @Option(
      names = {"-ea", "-enableassertions"},
      description = "Enable the program's assertions.")
  private boolean assertions;

  @Option(names = "-verbose:gc", description = "Report each collection on standard error.")
  private boolean verbose;

  @Option(
      names = "--gc-option",
      paramLabel = "KEY=VALUE",
      description = "One of the collector's own options: see 'gleaner collectors'.")
  private Map<String, String> collectorOptions = new LinkedHashMap<>();

  @Option(
      names = "--gc-threads",
      paramLabel = "N",
      description = "The most threads that work in a pause. Default: one a processor.")
  private @Nullable Integer threads;

  @Option(
      names = "--stress",
      paramLabel = "SIZE",
      description = "Collect after every SIZE bytes allocated, moving all that may move.")
  private String stress = "0";

  @Option(
      names = "--verify",
      description = "Check the heap around every collection, and poison freed memory.")
  private boolean verify;

  @Option(
      names = "--finalizers",
      paramLabel = "thread|mutator",
      description = "Run finalizers on a thread of their own (the default), or on the program's.")
  private String finalizers = "thread";

  @Option(names = "--stats", paramLabel = "FILE", description = "Write one JSON object at exit.")
  private @Nullable Path stats;

  @Option(
      names = "--events",
      paramLabel = "FILE",
      description = "Write one JSON line a collection.")
  private @Nullable Path events;

  @Option(
      names = "--metrics-port",
      paramLabel = "N",
      description = "Serve meters to Prometheus at http://localhost:N/metrics.")
  private @Nullable Integer metricsPort;

  @Override
  String respell(String arg) {
    for (String name : ATTACHED) {
      if (arg.startsWith(name) && !arg.equals(name) && !arg.startsWith(name + "=")) {
        return name + "=" + arg.substring(name.length());
      }
    }
    return arg;
  }

  @Override
  int run(List<String> args) throws IOException {
    if (operands.isEmpty()) {
      throw new ConfigurationException("no program to run; give Main, File.java or -jar app.jar");
    }
    JitDirectives.install();
    // The program gets its arguments as they were typed, not as they were respelled.
    List<String> typed = args.subList(args.size() - operands.size(), args.size());

    CollectorProvider provider =
        select(collector != null ? collector : properties.get("gleaner.gc"));
    HeapOptions heapOptions = heapOptions();
    long stackBytes = stack == null ? VmOptions.DEFAULT_STACK_BYTES : Sizes.parse("-Xss", stack);
    FinalizerMode finalizerMode = finalizerMode();
    Program program = program(typed.getFirst());
    VmOptions vmOptions =
        new VmOptions(
            program.classPath(),
            properties,
            stackBytes,
            assertions,
            skippedPasses,
            finalizerMode,
            new FileOutputStream(FileDescriptor.out),
            new FileOutputStream(FileDescriptor.err),
            new FileInputStream(FileDescriptor.in));

    // Never closed: the reports read it until the process ends.
    Heap heap = Heap.open(provider, heapOptions);
    if (metricsPort != null) {
      MetricsPort.serve(heap, metricsPort);
    }
    if (verbose) {
      GcLog.attach(heap, System.err);
    }
    if (events != null) {
      JsonReports.writeEvents(heap, events);
    }
    if (stats != null) {
      JsonReports.writeStatisticsAtExit(heap, stats);
    }
    return JavaVm.run(heap, vmOptions, program.mainClass(), typed.subList(1, typed.size()));
  }

  private FinalizerMode finalizerMode() {
    for (FinalizerMode mode : FinalizerMode.values()) {
      if (mode.name().equalsIgnoreCase(finalizers)) {
        return mode;
      }
    }
    throw new ConfigurationException(
        "--finalizers: unknown mode '" + finalizers + "'; choose from thread, mutator");
  }

  private HeapOptions heapOptions() {
    HeapOptions options =
        new HeapOptions()
            .minBytes(Sizes.parse("-Xms", minHeap))
            .stress(Sizes.parse("--stress", stress))
            .verify(verify)
            .reloadRoots(reloadRoots);
    if (maxHeap != null) {
      options.maxBytes(Sizes.parse("-Xmx", maxHeap));
    }
    if (threads != null) {
      options.threads(threads);
    }
    collectorOptions.forEach(options::collectorOption);
    return options;
  }
}
