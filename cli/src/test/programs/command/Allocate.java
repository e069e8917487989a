/** Allocates 64 MiB, keeping a little of it, then ends as its argument says. */
public class Allocate {
  public static void main(String[] args) {
    Object[] kept = new Object[1000];
    for (int i = 0; i < 1 << 19; i++) kept[i % kept.length] = new byte[128];
    System.gc();
    System.out.println("allocated");
    switch (args[0]) {
      case "exit" -> System.exit(3);
      case "throw" -> throw new IllegalStateException();
      case "spin" -> { for (int i = 0; ; i++) kept[i & 1] = new int[i & 7]; }
      default -> {}
    }
  }
}
