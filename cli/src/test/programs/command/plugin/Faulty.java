import dev.gleaner.api.*;
import java.util.*;

/** Plugins with one fault each. */
public class Faulty {
  public static class Old extends Borrowed {
    @Override public String name() { return "old"; }
    @Override public int spiVersion() { return SPI_VERSION - 1; }
  }

  public static class Twin extends Borrowed {
    @Override public String name() { return "Stock"; }
  }

  public static class Unborn extends Borrowed {
    public Unborn() { throw new IllegalStateException("no licence"); }
  }

  public static class Moody extends Borrowed {
    @Override public String name() { return "moody"; }
    @Override public Set<Capability> capabilities() { throw new IllegalStateException("not today"); }
  }

  public static class Boastful extends Borrowed {
    @Override public String name() { return "boastful"; }
    @Override public Set<Capability> capabilities() { return Set.of(Capability.MOVES); }
  }
}
