// options: -Xmx8m
// stress: 4m

/** A hundred rounds of exhaustion give a hundred errors, and the last round gets as much as the first. */
public class RepeatedExhaustion {
  static Object[] chain;

  public static void main(String[] args) {
    int errors = 0, first = 0, last = 0;
    for (int round = 0; round < 100; round++) {
      last = 0;
      try {
        for (; ; last++) chain = new Object[] {chain, new byte[4000]};
      } catch (OutOfMemoryError e) {
        chain = null;
        errors++;
      }
      if (round == 0) first = last;
    }
    System.out.println(errors + " errors, recovered: " + (last > first * 0.8));
  }
}
