package dev.gleaner.vm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gleaner.binding.FinalizerMode;
import dev.gleaner.vm.runtime.Constants;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A finalizer whose object dies in a collection during linking starts only after that. */
class LinkTimeDeferralTest {
  @TempDir static Path classes;

  @BeforeAll
  static void compile() throws IOException {
    // Twice as large in the heap, since its first character is not Latin-1.
    String huge =
        "class Huge { static final String TEXT = \"\\u0100" + "x".repeat(60_000) + "\"; }";
    Guest.compile(
        classes, Guest.program("Linking"), Files.writeString(classes.resolve("Huge.java"), huge));
  }

  private static long linkDepth() {
    return StackWalker.getInstance()
        .walk(
            frames ->
                frames
                    .filter(frame -> frame.getClassName().equals(Constants.class.getName()))
                    .filter(frame -> frame.getMethodName().equals("link"))
                    .count());
  }

  @ParameterizedTest
  @CsvSource({"literal, 1, F.", "nested, 2, F.", "failing, 1, F!."})
  void theCompilerIsNotReentered(String kind, int leastDepth, String expected) {
    Guest guest = new Guest(classes);
    guest.finalizers = FinalizerMode.MUTATOR;
    guest.heapOptions.maxBytes(4 << 20).stress(1).verify(false);
    AtomicLong depthWhenQueued = new AtomicLong(-1);
    guest.beforeRun =
        heap ->
            heap.addListener(
                _ -> {
                  if (heap.finalizers().backlog() > 0) {
                    depthWhenQueued.compareAndSet(-1, linkDepth());
                  }
                });
    AtomicLong depthWhenRun = new AtomicLong(-1);
    guest.out =
        new ByteArrayOutputStream() {
          @Override
          public synchronized void write(byte[] bytes, int offset, int length) {
            if (bytes[offset] == 'F') {
              depthWhenRun.set(linkDepth());
            }
            super.write(bytes, offset, length);
          }
        };

    assertThat(guest.run("Linking", kind).out()).isEqualTo(expected);
    assertThat(depthWhenQueued).hasValueGreaterThanOrEqualTo(leastDepth);
    assertThat(depthWhenRun).hasValue(0);
  }
}
