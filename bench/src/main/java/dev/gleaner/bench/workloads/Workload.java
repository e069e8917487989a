package dev.gleaner.bench.workloads;

import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.random.RandomGenerator;

/**
 * A program that builds its long-lived data when constructed, then repeats one unit of work.
 * Checksums go to standard output and times to standard error.
 */
abstract class Workload {
  /** The seed of all input, and the factor by which both live data and work are scaled. */
  record Input(long seed, double size) {}

  final RandomGenerator random;
  private final double size;

  Workload(Input input) {
    random = new SplittableRandom(input.seed());
    size = input.size();
  }

  /** Does one unit of work, and returns a checksum of its results. */
  abstract long iterate() throws Exception;

  /** Checks the long-lived data, which so stays alive to the end, and returns a checksum of it. */
  abstract long finish();

  /** Returns what stands for {@code count} at this run's size. */
  final int scaled(int count) {
    return Math.max(1, (int) (count * size));
  }

  /** Returns the depth of a binary tree that stands for one of {@code depth} at this run's size. */
  final int scaledDepth(int depth) {
    return Math.max(4, depth + (int) Math.round(Math.log(size) / Math.log(2)));
  }

  static void check(boolean holds, String claim) {
    if (!holds) {
      throw new AssertionError("not so: " + claim);
    }
  }

  static void run(String[] args, Function<Input, Workload> constructor) throws Exception {
    long seed = args.length > 0 ? Long.parseLong(args[0]) : 1;
    double size = args.length > 1 ? Double.parseDouble(args[1]) : 1;
    int iterations = args.length > 2 ? Integer.parseInt(args[2]) : 10;
    Workload workload = constructor.apply(new Input(seed, size));
    for (int i = 0; i < iterations; i++) {
      long start = System.nanoTime();
      long checksum = workload.iterate();
      long micros = (System.nanoTime() - start) / 1000;
      System.out.println(i + " " + checksum);
      System.err.println("iteration " + i + " took " + micros + " us from nanoTime " + start);
    }
    System.out.println("end " + workload.finish());
  }
}
