package dev.gleaner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** {@code gleaner explain}. */
class ExplainIT extends CommandFixture {
  @Test
  void showsEachPassTheFrameAndTheDecisions() throws Exception {
    write(
        "app/Shop.java",
        """
        package app;
        import dev.gleaner.guest.Gc;
        public class Shop {
          static Object kept;
          record Till(int cash) {
            static int open(int cash) {
              kept = new StringBuilder[1];
              return Gc.onFinalize(new Till(cash), _ -> kept = null).cash();
            }
          }
          public static void main(String[] args) {}
        }
        """);
    assertThat(gleaner("explain app/Shop.java Shop.Till.open").cleanOutput())
        .containsSubsequence(
            "'int app.Shop$Till.open(int)'",
            "after parsing",
            "after inlining",
            "register_finalizer",
            "after escape analysis",
            "after finalizer inlining",
            "after safepoint insertion",
            "after root placement",
            "roots [",
            "frame: ",
            "(open, line 7): in the heap, since it goes to app.Shop.kept",
            "new app.Shop$Till (open, line 8): replaced by scalars",
            "(open, line 8): inlined after the last use");
  }
}
