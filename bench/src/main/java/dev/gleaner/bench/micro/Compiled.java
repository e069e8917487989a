package dev.gleaner.bench.micro;

import dev.gleaner.bench.guest.Kernels;
import dev.gleaner.binding.FinalizerMode;
import dev.gleaner.binding.Heap;
import dev.gleaner.vm.JavaVm;
import dev.gleaner.vm.VmOptions;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URISyntaxException;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/**
 * One turn of a loop in translated code. JMH cannot run on Gleaner, so {@link Kernels} does, and is
 * told through a pipe when to make its turns.
 */
@SuppressWarnings("NullAway.Init")
public class Compiled extends OnHeap {
  @Param({
    "loop",
    "allocation",
    "barrier",
    "poll",
    "rootFrame",
    "preserve",
    "inlinedFinalizer",
    "queuedFinalizer"
  })
  public String kernel;

  private Heap heap;
  private OutputStream requests;
  private InputStream answers;
  private FutureTask<Integer> program;

  @Setup
  public void launch() throws IOException, URISyntaxException {
    Pipe toGuest = Pipe.open();
    Pipe fromGuest = Pipe.open();
    requests = Channels.newOutputStream(toGuest.sink());
    answers = Channels.newInputStream(fromGuest.source());
    Path jar = Path.of(Kernels.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    heap = openHeap();
    program =
        new FutureTask<>(
            () -> {
              try (InputStream in = Channels.newInputStream(toGuest.source());
                  OutputStream out = Channels.newOutputStream(fromGuest.sink())) {
                // On the mutator, so that the time of queued finalizers is counted.
                VmOptions options =
                    new VmOptions(
                        List.of(jar),
                        Map.of(),
                        VmOptions.DEFAULT_STACK_BYTES,
                        false,
                        Set.of(),
                        FinalizerMode.MUTATOR,
                        out,
                        System.err,
                        in);
                return JavaVm.run(heap, options, Kernels.class.getName(), List.of(kernel));
              }
            });
    Thread.ofPlatform().daemon().start(program);
  }

  @Benchmark
  @OperationsPerInvocation(Kernels.TURNS)
  public int turn() throws IOException, InterruptedException, ExecutionException {
    requests.write(0);
    int answer = answers.read();
    if (answer < 0) {
      throw new IllegalStateException("the program ended with status " + program.get());
    }
    return answer;
  }

  @TearDown
  public void finish() throws IOException, InterruptedException, ExecutionException {
    requests.close();
    program.get();
    answers.close();
    long inlined = heap.statistics().finalizersInlined();
    heap.close();
    if (kernel.equals("inlinedFinalizer") != (inlined > 0)) {
      throw new IllegalStateException(kernel + " had " + inlined + " finalizers inlined");
    }
  }
}
