package dev.gleaner.guest;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

/** The API on a JVM that is not Gleaner. */
class GcTest {
  @Test
  void regionsDoNothingAndTheRestIsUnsupported() {
    byte[] array = new byte[1];
    try (var _ = Gc.preserve(array);
        var _ = Gc.pin(array);
        var _ = Gc.deferFinalizers()) {
      assertThatThrownBy(() -> Gc.dataAddress(array))
          .isInstanceOf(UnsupportedOperationException.class);
      assertThatThrownBy(() -> Gc.addressOf(array))
          .isInstanceOf(UnsupportedOperationException.class);
      assertThatThrownBy(() -> Gc.onFinalize(array, _ -> {}))
          .isInstanceOf(UnsupportedOperationException.class)
          .hasMessageContaining("Gleaner");
    }
  }
}
