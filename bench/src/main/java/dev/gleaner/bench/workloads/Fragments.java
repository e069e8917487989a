package dev.gleaner.bench.workloads;

import java.util.Arrays;

/**
 * Arrays from a few bytes to a mebibyte. One in eight is kept, in place of a random older one, so
 * survivors lie scattered. The usual size shifts with each iteration, so old holes fit badly.
 */
public final class Fragments extends Workload {
  private static final int[] USUAL_LENGTHS = {24, 400, 80, 900, 160};
  private static final int SURVIVAL_ODDS = 8;
  private static final int LARGE_ODDS = 4000;
  private static final int MEDIUM_ODDS = 100;

  private final byte[][] small = new byte[scaled(100_000)][];
  private final byte[][] medium = new byte[scaled(1_200)][];
  private final byte[][] large = new byte[scaled(32)][];
  private int phase;

  private Fragments(Input input) {
    super(input);
    Arrays.setAll(small, i -> stamped(USUAL_LENGTHS[i % USUAL_LENGTHS.length]));
    Arrays.setAll(medium, _ -> stamped(mediumLength()));
    Arrays.setAll(large, _ -> stamped(largeLength()));
  }

  private int mediumLength() {
    return random.nextInt(1024, 2048 << random.nextInt(5));
  }

  private int largeLength() {
    return random.nextInt(32 << 10, (64 << 10) << random.nextInt(5));
  }

  private byte[] stamped(int length) {
    byte[] array = new byte[length];
    array[0] = (byte) random.nextInt();
    array[length - 1] = (byte) (array[0] ^ length);
    return array;
  }

  private static int stamp(byte[] array) {
    check(array[array.length - 1] == (byte) (array[0] ^ array.length), "an array is intact");
    check(array[array.length / 2] == 0, "an array was zeroed");
    return array[0];
  }

  private int allocate(byte[][] pool, int length) {
    byte[] array = stamped(length);
    if (random.nextInt(SURVIVAL_ODDS) > 0) {
      return stamp(array);
    }
    int slot = random.nextInt(pool.length);
    int replaced = stamp(pool[slot]);
    pool[slot] = array;
    return replaced;
  }

  @Override
  long iterate() {
    int usual = USUAL_LENGTHS[phase++ % USUAL_LENGTHS.length];
    long checksum = 0;
    for (int i = scaled(600_000); i > 0; i--) {
      checksum = checksum * 31 + allocate(small, random.nextInt(usual / 2, usual * 3 / 2));
      if (i % MEDIUM_ODDS == 0) {
        checksum += allocate(medium, mediumLength());
      }
      if (i % LARGE_ODDS == 0) {
        checksum += allocate(large, largeLength());
      }
    }
    return checksum;
  }

  @Override
  long finish() {
    long checksum = 0;
    for (byte[][] pool : new byte[][][] {small, medium, large}) {
      for (byte[] array : pool) {
        checksum = checksum * 31 + stamp(array);
      }
    }
    return checksum;
  }

  public static void main(String[] args) throws Exception {
    run(args, Fragments::new);
  }
}
