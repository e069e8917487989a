package dev.gleaner.cli;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.gleaner.api.CollectorOption;
import dev.gleaner.api.CollectorProvider;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code gleaner collectors}. */
@Command(
    name = "collectors",
    description = "List each collector, its capabilities and options, or why it cannot run.")
final class CollectorsCommand extends Subcommand {
  @Option(names = "--json", description = "Print one JSON array.")
  private boolean json;

  @Override
  int run(List<String> args) throws IOException {
    List<CollectorProvider> providers = collectors().all();
    if (json) {
      JsonArray all = new JsonArray();
      providers.forEach(provider -> all.add(toJson(provider)));
      System.out.println(all);
    } else {
      providers.forEach(CollectorsCommand::print);
    }
    return 0;
  }

  private static void print(CollectorProvider provider) {
    System.out.println(provider.name() + ": " + provider.description());
    provider.whyUnavailable().ifPresent(why -> System.out.println("  unavailable: " + why));
    List<String> capabilities = capabilities(provider);
    System.out.println(
        "  capabilities: " + (capabilities.isEmpty() ? "none" : String.join(", ", capabilities)));
    for (CollectorOption option : provider.options()) {
      System.out.printf(
          "  --gc-option %s=%s%n      %s%n",
          option.name(), option.defaultValue(), option.description());
    }
  }

  private static JsonObject toJson(CollectorProvider provider) {
    JsonArray capabilities = new JsonArray();
    capabilities(provider).forEach(capabilities::add);
    JsonArray options = new JsonArray();
    for (CollectorOption option : provider.options()) {
      JsonObject entry = new JsonObject();
      entry.addProperty("name", option.name());
      entry.addProperty("default", option.defaultValue());
      entry.addProperty("description", option.description());
      options.add(entry);
    }
    JsonObject collector = new JsonObject();
    collector.addProperty("name", provider.name());
    collector.addProperty("description", provider.description());
    collector.addProperty("available", provider.whyUnavailable().isEmpty());
    collector.addProperty("whyUnavailable", provider.whyUnavailable().orElse(null));
    collector.add("capabilities", capabilities);
    collector.add("options", options);
    return collector;
  }

  private static List<String> capabilities(CollectorProvider provider) {
    return provider.capabilities().stream()
        .sorted()
        .map(capability -> capability.name().toLowerCase(Locale.ROOT).replace('_', '-'))
        .toList();
  }
}
