package dev.gleaner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gleaner.api.Capability;
import dev.gleaner.api.CollectorProvider;
import dev.gleaner.binding.Collectors;
import dev.gleaner.binding.FinalizerMode;
import dev.gleaner.binding.HeapOptions;
import dev.gleaner.embed.Field;
import dev.gleaner.embed.Global;
import dev.gleaner.embed.HeapThread;
import dev.gleaner.embed.ManagedHeap;
import dev.gleaner.embed.ObjectType;
import dev.gleaner.embed.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

/** The embedding API on the real collectors, several at once and many in turn. */
class ManyHeapsTest {
  private static final List<String> COLLECTORS =
      Collectors.load(ManagedHeap.class.getClassLoader()).all().stream()
          .filter(provider -> !provider.capabilities().contains(Capability.ONE_PER_PROCESS))
          .map(CollectorProvider::name)
          .toList();

  /** Builds a list among garbage, and returns the sum of its numbers. */
  private static long sumOfAList(ManagedHeap heap, int length) {
    ObjectType node = heap.type("Node").fields(Field.Kind.VALUE, "number", "next").define();
    Field number = node.field("number");
    Field next = node.field("next");
    try (HeapThread thread = heap.attach();
        Global list = thread.global(Value.NULL)) {
      for (int i = 1; i <= length; i++) {
        try (var _ = thread.scope()) {
          thread.onFinalize(thread.allocate(node), _ -> {});
          Value head = thread.allocate(node);
          head.set(number, Value.of(i));
          head.set(next, list.get());
          list.set(head);
        }
      }
      thread.collect();
      long sum = 0;
      for (Value at = list.get(); !at.isNull(); at = at.get(next)) {
        sum += at.get(number).asInt();
      }
      return sum;
    }
  }

  @Test
  void heapsOfEveryCollectorRunAtOnceEachOnSeveralThreads() throws Exception {
    List<ManagedHeap> heaps = new ArrayList<>();
    List<Callable<Long>> jobs = new ArrayList<>();
    for (String collector : COLLECTORS) {
      HeapOptions options = new HeapOptions().maxBytes(8 << 20).stress(32 << 10).verify(true);
      ManagedHeap heap = ManagedHeap.open(collector, options);
      heaps.add(heap);
      jobs.addAll(Collections.nCopies(2, () -> sumOfAList(heap, 10_000)));
    }
    try (ExecutorService threads = Executors.newCachedThreadPool()) {
      for (Future<Long> sum : threads.invokeAll(jobs)) {
        assertThat(sum.get()).isEqualTo(50_005_000);
      }
    }
    for (ManagedHeap heap : heaps) {
      heap.close();
      assertThat(heap.statistics().collections()).isGreaterThan(10);
    }
  }

  @Test
  void aThousandHeapsLeakNeitherMemoryNorThreads() throws IOException {
    openAndClose(200);
    long mapped = status("VmSize");
    long resident = status("RssAnon");
    openAndClose(1_000);
    // A heap's smallest mapping is its 64 MiB type table, and it touches some 300 KiB in all.
    assertThat(status("VmSize") - mapped).as("KiB of addresses").isLessThan(2 << 20);
    assertThat(status("RssAnon") - resident).as("KiB resident").isLessThan(40 << 10);
    assertThat(Thread.getAllStackTraces().keySet())
        .noneMatch(thread -> thread.getName().startsWith("gleaner-"));
  }

  private static void openAndClose(int count) {
    List<CollectorProvider> providers = COLLECTORS.stream().map(ManagedHeap::select).toList();
    for (int i = 0; i < count; i++) {
      HeapOptions options = new HeapOptions().maxBytes(8 << 20);
      try (ManagedHeap heap =
          ManagedHeap.open(providers.get(i % providers.size()), options, FinalizerMode.THREAD)) {
        assertThat(sumOfAList(heap, 2_000)).isEqualTo(2_001_000);
      }
    }
  }

  private static long status(String key) throws IOException {
    String line =
        Files.readAllLines(Path.of("/proc/self/status")).stream()
            .filter(each -> each.startsWith(key))
            .findFirst()
            .orElseThrow();
    return Long.parseLong(line.replaceAll("\\D", ""));
  }
}
