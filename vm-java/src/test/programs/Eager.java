import dev.gleaner.guest.Gc;
import java.lang.ref.Reference;
import java.util.function.Consumer;

/** Finalizers that the compiler may run in place. The argument names the case. */
public class Eager {
  static int counter;
  static int runs;
  static int early;
  static int turn;
  static Object sink;
  static final StringBuilder LOG = new StringBuilder();

  static class Resource {
    int field;

    Resource(int field) {
      this.field = field;
    }
  }

  static final class Guarded<T> extends Resource {
    Guarded(int field, T unused) {
      super(field);
      Gc.onFinalize(this, self -> count(self.field));
    }
  }

  static void count(int field) {
    counter += field;
    runs++;
  }

  static void register(Resource resource) {
    Gc.onFinalize(resource, dead -> count(dead.field));
  }

  /** Loops, and so is not inlined. Notes a finalizer that has run before its turn's use. */
  static void read(int field) {
    for (int i = 0; i < 2; i++) early += runs == turn ? 0 : 1;
    if (field == 13_013) throw new ArithmeticException();
  }

  static void registeredFirst() {
    for (int i = -999; i <= 1000; i++, turn++) {
      Resource resource = new Resource(i);
      register(resource);
      if (i == 1000) read(resource.field);
      else if (i > 0) read(resource.field);
    }
  }

  static void registeredLast() {
    for (int i = -999; i <= 1000; i++, turn++) {
      Resource resource = new Resource(i);
      if (i == 1000) read(resource.field);
      else if (i > 0) read(resource.field);
      register(resource);
    }
  }

  static void written() {
    for (int i = -999; i <= 1000; i++, turn++) {
      Resource resource = new Resource(0);
      register(resource);
      if (i == 1000) resource.field = i;
      else if (i > 0) read(resource.field);
    }
  }

  static int twoReturns(int i) {
    Resource resource = new Resource(i);
    register(resource);
    if (i > 0) {
      read(resource.field);
      return 1;
    }
    return 0;
  }

  static int genericConstructor(int i) {
    Guarded<String> resource = new Guarded<>(i, null);
    if (i > 0) {
      read(resource.field);
      return 1;
    }
    return 0;
  }

  static void oneArm(int i) {
    Resource resource = new Resource(i);
    if (i > 0) register(resource);
    read(resource.field);
    if (i <= 0) turn--;
  }

  static void capturing(int i) {
    int twice = 2 * i;
    read(Gc.onFinalize(new Resource(i), dead -> count(twice - dead.field)).field);
  }

  static void usedAgainAfterTheJoin(int i) {
    Resource resource = new Resource(0);
    register(resource);
    if (i > 0) read(resource.field);
    read(0);
    resource.field = i;
  }

  static void preserved(int i) {
    Resource resource = new Resource(i);
    register(resource);
    try (var _ = Gc.preserve(resource)) {
      read(0);
    }
  }

  static void fenced(int i) {
    Resource resource = new Resource(i);
    register(resource);
    read(0);
    Reference.reachabilityFence(resource);
  }

  static int everyKindOfExit(int i) {
    Resource resource = new Resource(i);
    register(resource);
    if (i == 2000) {
      while (true) read(resource.field);
    }
    read(0);
    if (i == 1000) throw new ArithmeticException(resource.field == 0 ? "zero" : "other");
    if (i > 0) return resource.field;
    return -resource.field;
  }

  static void throwing(int i) {
    Resource resource = new Resource(i);
    register(resource);
    read(i == 1000 ? 13_013 : 0);
    read(resource.field);
  }

  static void failing(int i) {
    Gc.onFinalize(new Resource(i), dead -> {
      count(dead.field);
      if (dead.field > 0) throw new IllegalStateException("dropped");
      sink = 1 / (dead.field - dead.field) == 0 ? null : sink;
    });
  }

  static void escaping(int i) {
    Resource resource = new Resource(i);
    register(resource);
    sink = resource;
  }

  static synchronized void countLocked(int field) {
    count(field);
  }

  static void locking(int i) {
    Gc.onFinalize(new Resource(i), dead -> countLocked(dead.field));
  }

  static void storing(int i) {
    Gc.onFinalize(new Resource(i), dead -> count(((Resource) (sink = dead)).field));
  }

  static void twoFinalizers(int i) {
    Resource resource = new Resource(0);
    Gc.onFinalize(resource, dead -> count(dead.field));
    Gc.onFinalize(resource, dead -> dead.field = i);
  }

  static void each(java.util.function.IntConsumer body) {
    for (int i = -999; i <= 1000; i++, turn++) {
      try {
        body.accept(i);
      } catch (ArithmeticException e) {
        LOG.append("caught ");
      }
    }
  }

  static void run(String name) {
    switch (name) {
      case "registeredFirst" -> registeredFirst();
      case "registeredLast" -> registeredLast();
      case "written" -> written();
      case "twoReturns" -> each(Eager::twoReturns);
      case "genericConstructor" -> each(Eager::genericConstructor);
      case "oneArm" -> each(Eager::oneArm);
      case "capturing" -> each(Eager::capturing);
      case "usedAgainAfterTheJoin" -> each(Eager::usedAgainAfterTheJoin);
      case "preserved" -> each(Eager::preserved);
      case "fenced" -> each(Eager::fenced);
      case "everyKindOfExit" -> each(Eager::everyKindOfExit);
      case "throwing" -> each(Eager::throwing);
      case "failing" -> each(Eager::failing);
      case "escaping" -> each(Eager::escaping);
      case "locking" -> each(Eager::locking);
      case "storing" -> each(Eager::storing);
      case "twoFinalizers" -> each(Eager::twoFinalizers);
      default -> throw new IllegalArgumentException(name);
    }
  }

  /** Prints the runs and the counter at the end of the case, and again once all are finalized. */
  @SuppressWarnings("removal")
  public static void main(String[] args) {
    boolean deferred = args[1].equals("deferred");
    Gc.Region deferral = deferred ? Gc.deferFinalizers() : null;
    run(args[0]);
    LOG.append(runs).append(" runs, sum ").append(counter);
    if (deferred) deferral.close();
    if (!args[1].equals("uncollected")) {
      sink = null;
      System.gc();
      System.runFinalization();
      LOG.append(", then ").append(runs).append(" runs, sum ").append(counter);
    } else {
      LOG.append(", ").append(early).append(" early");
    }
    System.out.print(LOG);
  }
}
