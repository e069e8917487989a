// options: -Xmx32m
// hotspot: -Xcomp -XX:TieredStopAtLevel=1 -XX:+UseG1GC -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,DeadReferences::*

/**
 * A reference past its last use keeps nothing alive: each array takes 60% of the heap. HotSpot
 * only promises that of compiled code, hence its flags.
 */
public class DeadReferences {
  static final int SIZE = (32 << 20) / 10 * 6;

  static int use(byte[] array) {
    array[SIZE - 1] = 1;
    return new StringBuilder().append(array.length).length() + array[SIZE - 1];
  }

  static int inSequence() {
    byte[] first = new byte[SIZE];
    int sum = use(first) + use(first);
    byte[] second = new byte[SIZE];
    return sum + use(second) + use(second);
  }

  static int inLoop() {
    int sum = 0;
    byte[] array;
    for (int i = 0; i < 4; i++) {
      array = new byte[SIZE];
      sum += use(array) + use(array);
    }
    return sum;
  }

  static int onOneBranch(boolean keep) {
    byte[] array = new byte[SIZE];
    int sum = use(array);
    return sum + (keep ? use(array) : use(new byte[SIZE]));
  }

  static int inCaller() {
    byte[] array = new byte[SIZE];
    return use(array) + use(array) + inSequence();
  }

  static void abandon() {
    byte[] array = new byte[SIZE];
    if (use(array) > 0) throw new IllegalStateException();
    use(array);
  }

  static int afterUnwinding() {
    try {
      abandon();
      return 0;
    } catch (IllegalStateException e) {
      return use(new byte[SIZE]);
    }
  }

  public static void main(String[] args) {
    System.out.println(inSequence());
    System.out.println(inLoop());
    System.out.println(onOneBranch(true) + " " + onOneBranch(false));
    System.out.println(inCaller());
    System.out.println(afterUnwinding());
  }
}
