import dev.gleaner.api.*;
import java.util.*;

/** A third party's collector: stock under another name, with an option that it reports. */
public class Borrowed implements CollectorProvider {
  public static class Absent extends Borrowed {
    @Override public String name() { return "absent"; }
    @Override public Optional<String> whyUnavailable() { return Optional.of("it needs a \"library\""); }
  }

  private static CollectorProvider stock() {
    for (CollectorProvider provider : ServiceLoader.load(CollectorProvider.class, CollectorProvider.class.getClassLoader()))
      if (provider.name().equals("stock")) return provider;
    throw new AssertionError();
  }

  @Override public String name() { return "borrowed"; }

  @Override public int spiVersion() { return SPI_VERSION; }

  @Override public String description() { return "Stock, from a plugin"; }

  @Override public Set<Capability> capabilities() { return stock().capabilities(); }

  @Override public List<CollectorOption> options() { return List.of(new CollectorOption("greeting", "hello", "What to say")); }

  @Override public Collector create(CollectorConfig config, Binding binding) {
    System.err.println(config.option("greeting") + " " + config.minBytes() + " " + config.maxBytes() + " " + config.threads() + " " + config.verify());
    Map<String, String> defaults = new HashMap<>();
    for (CollectorOption option : stock().options()) defaults.put(option.name(), option.defaultValue());
    return stock().create(new CollectorConfig(config.minBytes(), config.maxBytes(), config.threads(), config.verify(), config.stress(), defaults), binding);
  }
}
