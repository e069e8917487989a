/** Behaves well on HotSpot's G1 in a heap of the default size, and otherwise as its input says. */
public class Moody {
  public static void main(String[] args) throws Exception {
    String[] moods = new String(System.in.readAllBytes()).split(" ");
    long mebibytes = Runtime.getRuntime().maxMemory() >> 20;
    switch (mebibytes > 40 ? "well" : moods[(int) (mebibytes - 1) / 10]) {
      case "wrong" -> System.out.println("something else");
      case "hang" -> Thread.sleep(1_000_000);
      case "exhaust" -> System.out.println(new long[10_000_000].length);
      case "fail" -> System.exit(3);
      default -> System.out.println(System.getProperty("greeting").length() + args[0]);
    }
  }
}
