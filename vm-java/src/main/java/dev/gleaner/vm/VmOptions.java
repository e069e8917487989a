package dev.gleaner.vm;

import dev.gleaner.api.ConfigurationException;
import dev.gleaner.api.Sizes;
import dev.gleaner.binding.FinalizerMode;
import dev.gleaner.binding.Mutator;
import dev.gleaner.compiler.Translator;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a program runs with, apart from its heap.
 *
 * @param classPath folders and jars; the VM follows a jar's {@code Class-Path} itself
 * @param stackBytes each thread's stack, as {@code -Xss} means it on HotSpot
 * @param assertions whether the program's own assertions are on
 * @param skippedPasses some of {@link Translator#OPTIONAL_PASSES}
 */
public record VmOptions(
    List<Path> classPath,
    Map<String, String> properties,
    long stackBytes,
    boolean assertions,
    Set<String> skippedPasses,
    FinalizerMode finalizers,
    OutputStream out,
    OutputStream err,
    InputStream in) {
  public static final long DEFAULT_STACK_BYTES = 1 << 20;

  private static final long MIN_STACK_BYTES = 64 << 10;

  /** Returns the defaults, with no input and with output thrown away. */
  public static VmOptions quiet(List<Path> classPath, Set<String> skippedPasses) {
    return new VmOptions(
        classPath,
        Map.of(),
        DEFAULT_STACK_BYTES,
        false,
        skippedPasses,
        FinalizerMode.THREAD,
        OutputStream.nullOutputStream(),
        OutputStream.nullOutputStream(),
        InputStream.nullInputStream());
  }

  /**
   * Checks the options.
   *
   * @throws ConfigurationException for an impossible stack size or an unknown pass
   */
  public VmOptions {
    if (stackBytes < MIN_STACK_BYTES || stackBytes > Mutator.MAX_STACK_BYTES) {
      throw new ConfigurationException(
          "a stack of %s is impossible; choose from %s to %s"
              .formatted(
                  Sizes.format(stackBytes),
                  Sizes.format(MIN_STACK_BYTES),
                  Sizes.format(Mutator.MAX_STACK_BYTES)));
    }
    for (String pass : skippedPasses) {
      if (!Translator.OPTIONAL_PASSES.contains(pass)) {
        throw new ConfigurationException(
            "unknown pass '"
                + pass
                + "'; choose from "
                + String.join(", ", Translator.OPTIONAL_PASSES));
      }
    }
  }
}
