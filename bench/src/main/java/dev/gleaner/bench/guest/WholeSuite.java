package dev.gleaner.bench.guest;

import dev.gleaner.bench.workloads.BinaryTrees;
import dev.gleaner.bench.workloads.Commonmark;
import dev.gleaner.bench.workloads.Fragments;
import dev.gleaner.bench.workloads.GcBench;
import dev.gleaner.bench.workloads.GsonOrders;
import dev.gleaner.bench.workloads.JavaParserSources;
import dev.gleaner.bench.workloads.JgraphtRoutes;
import dev.gleaner.bench.workloads.JsoupPages;
import dev.gleaner.bench.workloads.LruCache;
import dev.gleaner.bench.workloads.LuaWorld;
import dev.gleaner.bench.workloads.Server;
import dev.gleaner.bench.workloads.Splay;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Runs every workload in one heap, eight at a time, with the same arguments. */
public final class WholeSuite {
  private static final int THREADS = 8;

  private interface Main {
    void run(String[] args) throws Exception;
  }

  private static final List<Main> WORKLOADS =
      List.of(
          GcBench::main,
          BinaryTrees::main,
          Splay::main,
          LruCache::main,
          Fragments::main,
          Server::main,
          Commonmark::main,
          JsoupPages::main,
          GsonOrders::main,
          LuaWorld::main,
          JavaParserSources::main,
          JgraphtRoutes::main);

  private WholeSuite() {}

  public static void main(String[] args) throws Exception {
    try (ExecutorService pool = Executors.newFixedThreadPool(THREADS)) {
      List<Future<?>> runs = new ArrayList<>();
      for (Main workload : WORKLOADS) {
        runs.add(
            pool.submit(
                () -> {
                  workload.run(args);
                  return workload;
                }));
      }
      for (Future<?> run : runs) {
        run.get();
      }
    }
  }
}
