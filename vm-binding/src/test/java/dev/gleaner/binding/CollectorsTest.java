package dev.gleaner.binding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gleaner.api.ConfigurationException;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class CollectorsTest {
  private final Collectors collectors =
      new Collectors(List.of(toy("immix", "no room"), toy("stock", null), toy("Other", null)));

  private static Toy toy(String name, String whyUnavailable) {
    Toy toy = new Toy();
    toy.name = name;
    toy.whyUnavailable = whyUnavailable;
    return toy;
  }

  private static void assertRefused(ThrowingCallable action, String message) {
    assertThatThrownBy(action).isInstanceOf(ConfigurationException.class).hasMessage(message);
  }

  @Test
  void takesTheFirstAvailableWhateverTheCaseAndSpacing() {
    assertThat(collectors.select("IMMIX, other ,stock").name()).isEqualTo("Other");
  }

  @Test
  void neverReplacesACollectorThatWasAskedFor() {
    assertRefused(
        () -> collectors.select("immix"),
        "collector 'immix' is unavailable: no room; choose from Other, stock");
    assertRefused(
        () -> collectors.select("stock,imix"),
        "unknown collector 'imix'; choose from Other, stock");
  }

  @Test
  void theFirstOfTwinsKeepsTheName() {
    Toy first = toy("a", null);
    Collectors twins = new Collectors(List.of(first, toy("A", null)));
    assertThat(twins.select("A")).isSameAs(first);
    assertThat(twins.refused().getFirst().whyUnavailable())
        .contains("its name, 'A', is taken by " + Toy.class.getName());
  }

  @Test
  void passesOptionsWithTheirDefaults() {
    Toy toy = new Toy();
    Heap.open(toy, new HeapOptions().maxBytes(2 << 20)).close();
    assertThat(toy.config.options()).isEqualTo(Map.of("colour", "red"));
    Heap.open(toy, new HeapOptions().maxBytes(2 << 20).collectorOption("colour", "blue")).close();
    assertThat(toy.config.option("colour")).isEqualTo("blue");
  }

  @Test
  void refusesImpossibleSettings() {
    assertRefused(
        () -> Heap.open(new Toy(), new HeapOptions().collectorOption("color", "blue")),
        "collector 'toy' has no option 'color'; choose from colour");
    assertRefused(
        () -> Heap.open(new Toy(), new HeapOptions().minBytes(8 << 20).maxBytes(4 << 20)),
        "the minimum heap, 8m, is larger than the maximum, 4m");
    assertRefused(
        () -> new HeapOptions().maxBytes(17L << 30),
        "a heap of 17g is impossible; choose from 2m to 16g");
  }
}
