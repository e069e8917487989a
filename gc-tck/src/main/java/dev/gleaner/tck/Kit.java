package dev.gleaner.tck;

import dev.gleaner.api.CollectorProvider;
import dev.gleaner.api.ConfigurationException;
import dev.gleaner.binding.Collectors;
import dev.gleaner.binding.HeapOptions;
import dev.gleaner.tck.Outcome.Verdict;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** {@link CollectorConformance} without a test runner, as {@code gleaner tck} runs it. */
public final class Kit {
  private static final String OPTION_PREFIX = "gleaner.tck.option.";

  private Kit() {}

  /** The checks on the collector that system properties name and set up. */
  static final class Named extends CollectorConformance {
    private final CollectorProvider provider =
        Collectors.load(Named.class.getClassLoader()).select(null);

    @Override
    public CollectorProvider provider() {
      return provider;
    }

    @Override
    public HeapOptions options(int maxMegabytes) {
      HeapOptions options = super.options(maxMegabytes);
      for (String key : System.getProperties().stringPropertyNames()) {
        if (key.startsWith(OPTION_PREFIX)) {
          options.collectorOption(key.substring(OPTION_PREFIX.length()), System.getProperty(key));
        }
      }
      return options;
    }
  }

  /**
   * Runs checks, prints their outcomes, and tells whether none failed.
   *
   * @param classPath holds the kit and the collector
   * @param filter a part of the name of each check to run, in either case
   * @param command how the user names this collector to the kit, for the advice on replaying
   * @throws ConfigurationException if the filter leaves no check
   */
  public static boolean run(
      String collector,
      Map<String, String> options,
      String classPath,
      String filter,
      long seed,
      int timeoutSeconds,
      String command)
      throws IOException, InterruptedException {
    Map<String, String> properties = new HashMap<>();
    properties.put("gleaner.gc", collector);
    properties.put(RandomRun.SEED_PROPERTY, Long.toString(seed));
    options.forEach((key, value) -> properties.put(OPTION_PREFIX + key, value));
    List<Verdict> verdicts = new ArrayList<>();
    try (Workers workers = new Workers(Named.class, classPath, properties, timeoutSeconds)) {
      for (String check : checks(filter)) {
        Outcome outcome = workers.run(check);
        verdicts.add(outcome.verdict());
        System.out.printf("%-8s%s%n%s", outcome.verdict(), check, outcome.report().indent(8));
        if (outcome.verdict() == Verdict.FAILED) {
          System.out.printf("%8sReplay with: %s --seed=%d --test=%s%n", "", command, seed, check);
        }
      }
    }
    System.out.printf(
        "%s: %d passed, %d skipped, %d failed%n",
        collector,
        Collections.frequency(verdicts, Verdict.PASSED),
        Collections.frequency(verdicts, Verdict.SKIPPED),
        Collections.frequency(verdicts, Verdict.FAILED));
    return !verdicts.contains(Verdict.FAILED);
  }

  private static List<String> checks(String filter) {
    List<String> all =
        Arrays.stream(CollectorConformance.class.getMethods())
            .filter(method -> method.isAnnotationPresent(Test.class))
            .map(Method::getName)
            .sorted()
            .toList();
    // One name may be a part of another, and a replay means just the one.
    if (all.contains(filter)) {
      return List.of(filter);
    }
    String part = filter.toLowerCase(Locale.ROOT);
    List<String> chosen =
        all.stream().filter(name -> name.toLowerCase(Locale.ROOT).contains(part)).toList();
    if (chosen.isEmpty()) {
      throw new ConfigurationException(
          "no check's name contains '" + filter + "'; choose from " + String.join(", ", all));
    }
    return chosen;
  }
}
