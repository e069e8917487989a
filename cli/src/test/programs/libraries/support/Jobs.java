package support;

import java.util.*;
import java.util.concurrent.*;
import java.util.function.Function;

/** Runs seeded jobs on the main thread, then as many more on four threads at once. */
public class Jobs {
  public static void run(String[] args, int defaultCount, Function<Random, Object> job) throws Exception {
    int count = args.length > 0 ? Integer.parseInt(args[0]) : defaultCount;
    for (int seed = 0; seed < count; seed++) System.out.println(seed + " " + job.apply(new Random(seed)));

    try (ExecutorService pool = Executors.newFixedThreadPool(4)) {
      List<Future<Object>> results = new ArrayList<>();
      for (int seed = count; seed < 2 * count; seed++) {
        Random random = new Random(seed);
        results.add(pool.submit(() -> job.apply(random)));
      }
      for (Future<Object> result : results) System.out.println("in parallel " + result.get());
    }
  }
}
