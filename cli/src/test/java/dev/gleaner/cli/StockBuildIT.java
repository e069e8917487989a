package dev.gleaner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gleaner.cli.Launch.Result;
import org.junit.jupiter.api.Test;

/** What {@code ./build -Pstock} makes. No other build runs this. */
class StockBuildIT extends CommandFixture {
  @Test
  void stockIsTheOnlyCollector() throws Exception {
    assertThat(gleaner("collectors").cleanOutput().lines().filter(line -> !line.startsWith(" ")))
        .singleElement()
        .asString()
        .startsWith("stock: ");
  }

  @Test
  void stockRunsByDefault() throws Exception {
    Result result = gleaner("run -Xmx8m -verbose:gc Allocate return");
    assertThat(result.err()).contains("Using stock,", "Pause");
    assertThat(result.out()).isEqualTo("allocated\n");
  }

  @Test
  void anotherCollectorIsRefusedAndNotReplaced() throws Exception {
    Result result = gleaner("run --gc=immix Echo");
    assertThat(result.err()).contains("unknown collector 'immix'; choose from stock");
    assertThat(result.status()).isNotZero();
  }
}
